#include "codec/explain/outline.h"

#include "codec/base/pattern.h"
#include "codec/read/formats.h"
#include "codec/text/base64.h"
#include "codec/text/quote.h"
#include "codec/text/utf8.h"

#include <stdlib.h>

enum { MOST_UNPACKINGS = 16, SHORTEST_BASE64 = 8, SHORTEST_UNPADDED_TEXT = 14, SHORTEST_BINARY = 16 };

/* Where a node stands. Opening a value reads it again, so the number of levels bounds the time. */
struct place {
    unsigned depth, level;
};

void qs_outline_init(struct qs_outline *outline, const struct qs_kernels *kernels,
                     const struct qs_splitting *splitting, qs_inflater *inflate)
{
    qs_opener_init(&outline->opener, kernels, splitting->syntax);
    qs_field_reader_init(&outline->reader, &(struct qs_read_rules){.kernels = kernels, .line_end = '\n'});
    qs_json_compactor_init(&outline->checker, kernels, (struct qs_repair_rules){.json = true});
    outline->inflate = inflate;
    outline->plus_is_space = splitting->decoding.plus;
}

void qs_outline_free(struct qs_outline *outline)
{
    qs_opener_free(&outline->opener);
    qs_field_reader_free(&outline->reader);
    qs_json_compactor_free(&outline->checker);
    qs_buffer_free(&outline->storage);
    qs_buffer_free(&outline->scratch);
}

/* Decoding reads past the end of a text, and must not read the view that it is writing. */
static char *take(struct qs_outline *outline, size_t size)
{
    return qs_arena_take(&outline->opener.layers.arena, size + QS_USUAL_VALUE);
}

/* A node is built apart, since those inside it may move the array. This keeps its place. */
static uint32_t begin_node(struct qs_outline *outline)
{
    if (qs_add_item(&outline->storage, sizeof *outline->nodes))
        outline->nodes = (struct qs_node *)(void *)outline->storage.data;
    return outline->count++;
}

static void end_node(struct qs_outline *outline, uint32_t number, struct qs_node *node)
{
    node->end = outline->count;
    if (!outline->storage.failed)
        outline->nodes[number] = *node;
}

static bool is_utf8(struct qs_span text)
{
    for (struct qs_character next; text.size > 0; text = qs_skip(text, next.size))
        if (!(next = qs_first_character(text)).valid)
            return false;
    return true;
}

static bool is_text(struct qs_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (qs_control_code(qs_skip(text, i)) >= 0 && !qs_holds_byte(QS_LITERAL("\t\r\n"), text.data[i]))
            return false;
    return text.size > 0 && is_utf8(text);
}

/* Whether `text` has a % that starts an escape, or else one that does not. */
static bool has_percent(struct qs_span text, bool as_escape)
{
    for (; (text = qs_skip(text, qs_find_byte(text, '%'))).size > 0; text = qs_skip(text, 1))
        if ((qs_escape_size(text, QS_PERCENT) > 0) == as_escape)
            return true;
    return false;
}

/* The reader is lenient, and would pass over what is not JSON. */
static bool is_json(struct qs_outline *outline, struct qs_span text)
{
    outline->scratch.size = 0;
    if (!qs_starts_like_json(text))
        return false;
    const enum qs_status status = qs_append_compacted(&outline->checker, text, &outline->scratch);
    outline->scratch.failed |= status == QS_NO_MEMORY;
    return status == QS_OK;
}

static void open_value(struct qs_outline *outline, struct qs_node *node, struct place place);
static void add_members(struct qs_outline *outline, uint32_t first, uint32_t end, size_t *index,
                        struct place place);

/* `index` is NULL in an object. */
static void add_member(struct qs_outline *outline, uint32_t number, size_t *index, struct place place)
{
    const struct qs_field field = outline->reader.fields[number];
    struct qs_layers *layers = &outline->opener.layers;
    struct qs_node node = {
        .written = {field.value, field.name, field.value},
        .key = qs_decode(layers, (struct qs_text){field.name, NULL}, index ? QS_PLAIN : QS_BACKSLASHES).span,
        .value = qs_decode(layers, (struct qs_text){field.value, NULL}, field.scheme).span,
        .form = field.flags & QS_IS_QUOTED ? QS_TEXT_NODE : QS_SCALAR_NODE,
        .role = QS_MEMBER_ROLE,
    };
    char *digits = index ? take(outline, QS_NUMBER_ROOM) : NULL;
    if (digits)
        node.key = qs_between(digits, qs_put_number(digits, (*index)++));
    node.text = node.value;
    const uint32_t own = begin_node(outline);
    if (qs_is_container(&field) && field.end > number + 1 && place.depth < QS_DEEPEST_NODE) {
        node.form = field.kind == QS_ARRAY_FIELD ? QS_ARRAY_NODE : QS_OBJECT_NODE;
        node.text.size = 0;
        add_members(outline, number + 1, field.end, node.form == QS_ARRAY_NODE ? &(size_t){0} : NULL,
                    (struct place){place.depth + 1, place.level});
    } else if (node.form == QS_TEXT_NODE) {
        open_value(outline, &node, place);
    }
    end_node(outline, own, &node);
}

static void add_members(struct qs_outline *outline, uint32_t first, uint32_t end, size_t *index,
                        struct place place)
{
    struct qs_field_reader *reader = &outline->reader;
    for (uint32_t i = first; i < end; i = reader->fields[i].end) {
        const uint32_t count = reader->count;
        if (reader->fields[i].kind != QS_MEMBERS_FIELD) {
            add_member(outline, i, index, place);
            continue;
        }
        qs_read_json_members(reader, reader->fields[i].value);
        add_members(outline, count, reader->count, index, place);
        reader->count = count;
    }
}

static bool open_json(struct qs_outline *outline, struct qs_node *node, struct qs_span text,
                      struct place inside)
{
    if (!is_json(outline, text))
        return false;
    struct qs_field_reader *reader = &outline->reader;
    const uint32_t first = reader->count;
    text = qs_rest(text, qs_json_skip_space(text.data));
    qs_read_json_value(reader, QS_NO_NAME, 0, text);
    const bool has_members = reader->count > first + 1 && !qs_field_reader_failed(reader);
    if (has_members) {
        node->form = text.data[0] == '[' ? QS_ARRAY_NODE : QS_OBJECT_NODE;
        node->text.size = 0;
        add_members(outline, first + 1, reader->count, node->form == QS_ARRAY_NODE ? &(size_t){0} : NULL,
                    inside);
    }
    reader->count = first;
    return has_members;
}

/* Empty if the text is not base64. A blank is taken for the + that it was, and MIME's line ends are passed.
 */
static struct qs_span from_base64(struct qs_outline *outline, struct qs_span text)
{
    char *bytes = take(outline, text.size + 1);
    if (!bytes)
        return qs_first(text, 0);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '\r' && text.data[i] != '\n')
            bytes[size++] = (char)(text.data[i] == ' ' ? '+' : text.data[i]);
    char *end = qs_put_base64_decoded(bytes, (struct qs_span){bytes, size});
    end = end ? end : bytes;
    *end = '\0';
    return qs_between(bytes, end);
}

static bool open_jwt(struct qs_outline *outline, struct qs_node *node, struct place inside)
{
    struct qs_span rest = qs_skip(node->text, qs_auth_scheme_size(node->text));
    struct qs_span parts[2];
    if (!qs_starts_with(rest, QS_LITERAL("e")))
        return false;
    const struct qs_span scheme = qs_between(node->text.data, rest.data);
    for (size_t i = 0; i < 2; i++) {
        const size_t dot = qs_find_byte(rest, '.');
        if (dot == rest.size || !is_json(outline, parts[i] = from_base64(outline, qs_first(rest, dot))))
            return false;
        rest = qs_skip(rest, dot + 1);
    }
    if (rest.size > 0 && qs_holds_any(rest, QS_LITERAL(". &?")))
        return false;
    open_json(outline, node, parts[0], inside);
    open_json(outline, node, parts[1], inside);
    struct qs_node signature = {{rest, QS_FIELD_NAME("signature"), rest},
                                QS_FIELD_NAME("signature"),
                                rest,
                                rest,
                                .role = QS_SIGNATURE_ROLE};
    end_node(outline, begin_node(outline), &signature);
    node->form = QS_OBJECT_NODE;
    node->text = scheme;
    node->marks |= QS_IS_JWT;
    return true;
}

/* Deflate has no signature, so only the keys of SAML are tried. */
static bool unpack(struct qs_outline *outline, struct qs_node *node, struct qs_span *bytes)
{
    if (!qs_is_one_of(node->key, "samlrequest samlresponse "))
        return false;
    const size_t room = outline->unpackings++ < MOST_UNPACKINGS ? outline->unpacking_room : 0;
    char *start = take(outline, room + 1);
    if (!start)
        return false;
    const struct qs_span xml = room > 0 ? qs_between(start, outline->inflate(*bytes, start, start + room + 1))
                                        : (struct qs_span){start, 1};
    qs_arena_shorten(&outline->opener.layers.arena, start, xml.size + QS_USUAL_VALUE);
    outline->unpacking_room -= qs_min(xml.size, room);
    const char *last = xml.size <= room ? memrchr(xml.data, '>', xml.size) : NULL;
    if (!last || qs_json_skip_space(last + 1) < qs_end(xml) || !is_text(xml)) {
        node->marks |= xml.size > room ? QS_IS_OVER_LIMIT : QS_IS_NOT_UNPACKED;
        return false;
    }
    node->marks |= QS_IS_DEFLATED;
    *bytes = xml;
    return true;
}

/* Many short words are the base64 of some text by chance. */
static bool may_be_word(struct qs_span text, struct qs_span decoded)
{
    size_t capitals = 0;
    for (size_t i = 1; i < text.size; i++)
        capitals += qs_is_upper(text.data[i]);
    if (qs_ends_with(text, QS_LITERAL("=")) || qs_starts_like_json(decoded))
        return false;
    return text.size < SHORTEST_UNPADDED_TEXT || capitals == 0;
}

static void open_base64(struct qs_outline *outline, struct qs_node *node, struct place place)
{
    const struct qs_span text = node->text;
    struct qs_span bytes = text.size >= SHORTEST_BASE64 ? from_base64(outline, text) : qs_first(text, 0);
    if (bytes.size == 0)
        return;
    const bool opens = is_text(bytes) ? !may_be_word(text, bytes) : unpack(outline, node, &bytes);
    const bool is_padded = text.size >= SHORTEST_BINARY && text.size % 4 == 0 && qs_end(text)[-1] == '=';
    if ((opens || is_padded) && qs_holds_byte(text, ' '))
        node->marks |= QS_HAS_PLUS_IN_BASE64;
    if (!opens)
        return;
    node->marks |= QS_IS_BASE64;
    node->text = bytes;
    open_value(outline, node, (struct place){place.depth, place.level + 1});
}

int qs_compare_keys(const struct qs_node *a, const struct qs_node *b)
{
    return a->role != b->role ? a->role - b->role : qs_compare(a->key, b->key, false);
}

static int by_key_and_place(const void *left, const void *right)
{
    const struct qs_node *a = *(struct qs_node *const *)left;
    const struct qs_node *b = *(struct qs_node *const *)right;
    const int order = qs_compare_keys(a, b);
    return order ? order : (a > b) - (a < b);
}

struct qs_node_list qs_sort_inner_nodes(struct qs_outline *outline, const struct qs_node *parent)
{
    const uint32_t first = (uint32_t)(parent - outline->nodes) + 1;
    struct qs_node_list list = {
        (struct qs_node **)(void *)take(outline, (parent->end - first) * sizeof(struct qs_node *)), 0};
    if (!list.items)
        return list;
    for (uint32_t i = first; i < parent->end; i = outline->nodes[i].end)
        list.items[list.count++] = &outline->nodes[i];
    qs_arena_shorten(&outline->opener.layers.arena, (void *)list.items,
                     list.count * sizeof(struct qs_node *));
    qsort((void *)list.items, list.count, sizeof(struct qs_node *), by_key_and_place);
    return list;
}

/* A key that ends in [] is meant to repeat. */
static void mark_repeats(struct qs_outline *outline, const struct qs_node *parent)
{
    const struct qs_node_list list = qs_sort_inner_nodes(outline, parent);
    for (size_t i = 1; i < list.count; i++)
        if (qs_compare_keys(list.items[i - 1], list.items[i]) == 0 &&
            !qs_ends_with(list.items[i]->key, QS_LITERAL("[]")))
            list.items[i]->marks |= QS_IS_REPEATED;
}

static void add_pair(struct qs_outline *outline, const struct qs_written_pair *pair, struct place place)
{
    struct qs_node node = {
        .written = *pair,
        .key = qs_decode_once(&outline->opener, pair->key, outline->plus_is_space).span,
        .value = qs_decode_once(&outline->opener, pair->value, outline->plus_is_space).span,
        .role = QS_PAIR_ROLE,
    };
    node.text = node.value;
    const uint32_t number = begin_node(outline);
    open_value(outline, &node, place);
    if (node.form == QS_TEXT_NODE && !node.marks && has_percent(node.value, true) &&
        !qs_starts_like_url(node.value))
        node.marks |= QS_IS_ENCODED_TWICE;
    if (qs_starts_with(node.key, QS_LITERAL("amp;")))
        node.marks |= QS_HAS_ENTITY;
    if (qs_holds_byte(pair->key, '?') || qs_holds_query(pair->value))
        node.marks |= QS_HAS_SECOND_QUESTION;
    if (has_percent(pair->text, false))
        node.marks |= QS_HAS_STRAY_PERCENT;
    if (!is_utf8(node.key) || !is_utf8(node.value))
        node.marks |= QS_IS_NOT_UTF8;
    end_node(outline, number, &node);
}

static void add_pairs(struct qs_outline *outline, struct qs_span query, struct place place)
{
    const struct qs_written_pairs pairs = qs_list_pairs(&outline->opener, query, place.level == 0);
    for (size_t i = 0; i < pairs.count; i++)
        add_pair(outline, &pairs.items[i], place);
}

static void add_fragment(struct qs_outline *outline, const struct qs_match *url, struct place place)
{
    const struct qs_span fragment = qs_skip(qs_fragment_of(url), 1);
    const struct qs_span pairs = qs_fragment_pairs(url, &outline->opener.inner.rules.syntax);
    struct qs_node node = {.written = {fragment, QS_FIELD_NAME("#"), fragment},
                           .key = QS_FIELD_NAME("#"),
                           .role = QS_FRAGMENT_ROLE};
    node.text = node.value = qs_decode_once(&outline->opener, fragment, false).span;
    const uint32_t number = begin_node(outline);
    if (pairs.size > 0) {
        node.form = QS_URL_NODE;
        node.text = qs_between(fragment.data, pairs.data - (pairs.data > fragment.data));
        add_pairs(outline, pairs, (struct place){place.depth + 1, place.level});
    } else {
        open_value(outline, &node, place);
    }
    end_node(outline, number, &node);
}

static void open_url(struct qs_outline *outline, struct qs_node *node, const struct qs_match *url,
                     struct place inside)
{
    node->form = QS_URL_NODE;
    node->text = qs_between(url->start, url->query.data - url->opener_size);
    add_pairs(outline, url->query, inside);
    if (qs_fragment_of(url).size > 0)
        add_fragment(outline, url, inside);
}

/* Adds what is inside node->text, and leaves the rest there. */
static void open_value(struct qs_outline *outline, struct qs_node *node, struct place place)
{
    const struct place inside = {place.depth + 1, place.level + 1};
    const struct qs_span text = node->text;
    struct qs_match url;
    if (place.level >= QS_MAX_LEVELS || place.depth >= QS_DEEPEST_NODE || open_jwt(outline, node, inside))
        return;
    const bool is_encoded =
        qs_starts_in_any_case(text, QS_LITERAL("%7b")) || qs_starts_in_any_case(text, QS_LITERAL("%5b"));
    if (open_json(outline, node, is_encoded ? qs_decode_once(&outline->opener, text, false).span : text,
                  inside)) {
        node->marks |= QS_IS_JSON | (is_encoded ? QS_IS_ENCODED_TWICE : 0);
    } else if (!qs_starts_with(text, QS_LITERAL("<")) &&
               qs_read_inner_url(&outline->opener.layers, text, &url)) {
        node->marks |= url.start != text.data ? QS_IS_ENCODED_TWICE : 0;
        open_url(outline, node, &url, inside);
    } else {
        open_base64(outline, node, place);
    }
}

bool qs_make_outline(struct qs_outline *outline, const struct qs_match *url, bool opens_token)
{
    const struct qs_span whole = qs_between(url->start, url->end);
    qs_opener_reset(&outline->opener);
    outline->storage.size = outline->unpackings = outline->count = 0;
    outline->unpacking_room = QS_MOST_UNPACKED;
    struct qs_node root = {{whole, QS_NO_NAME, whole}, QS_NO_NAME, whole, whole, .role = QS_ROOT_ROLE};
    begin_node(outline);
    /* A token that is pasted by itself would be a lone key. */
    if (opens_token && !url->opener && qs_find_byte(whole, '=') + strlen("==") >= whole.size)
        open_value(outline, &root, (struct place){0, 0});
    if (!root.marks && outline->count == 1)
        open_url(outline, &root, url, (struct place){1, 0});
    end_node(outline, 0, &root);
    for (uint32_t i = 0; i < outline->count && !outline->storage.failed; i++)
        if (outline->nodes[i].form == QS_URL_NODE)
            mark_repeats(outline, &outline->nodes[i]);
    return !outline->storage.failed && !outline->scratch.failed && !qs_opener_failed(&outline->opener) &&
           !qs_field_reader_failed(&outline->reader);
}

void qs_append_readable(struct qs_buffer *out, struct qs_span text)
{
    if (qs_harms_terminal(text) || qs_holds_any(text, QS_LITERAL("\t\r\n")) ||
        qs_trim(text).size < text.size || qs_starts_with(text, QS_LITERAL("$'")))
        qs_append_quoted(out, text, true);
    else
        qs_append(out, text);
}
