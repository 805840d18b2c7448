#include "codec/redact/candidates.h"

#include "codec/read/formats.h"
#include "codec/redact/shapes.h"
#include "codec/simd/tag.h"
#include "codec/text/utf8.h"

#include <stdlib.h>

/* So much text is filtered at a time, to stay in the first cache.  */
enum { STEP = 8 << 10, LOOKBACK = 64 };

/* What a tag says of the value after it. */
enum verdict {
    HARMLESS,
    CANDIDATE,
    MAY_BE_KEY,   /* the value may be the name of another */
    MAY_END_NAME, /* a setting's name may be several words in capitals */
};

/* A tag is a separator, and the bytes before it back to the break before its key. */
struct qs_key_cache {
    struct qs_tag harmless[QS_TAG_SLOTS]; /* apart from the rest, so that one comparison settles most keys */
    struct qs_tag others[QS_TAG_SLOTS];
    uint8_t verdicts[QS_TAG_SLOTS]; /* on the others */
    struct qs_name_cache elements, names;
};

#define MARK_ROW " !\"#$%&'()*+,-./"
#define DIGIT_ROW "0123456789:;<=>?"

/* The second byte of each window is the place of the candidate. A leading ^ stands for all other bytes. Most
 * kernels test the halves of a byte apart, so these leave out whole rows of the ASCII table or nothing. */
static const char *const separator_windows[][QS_WINDOW] = {
    {"^", "=", "^", "^"},

    {"^", ":", "^" DIGIT_ROW, "^"},
    {"^" DIGIT_ROW, ":", DIGIT_ROW, "^"},                /* but no time of day */
    {"^" DIGIT_ROW MARK_ROW, DIGIT_ROW, ":", DIGIT_ROW}, /* passwd1:1234, which is none */
    {"^", "%x", "34", "CcDd03456%\\&"},                  /* %3C, %3D, %40, \x3D; %3 and an escaped digit */
    {"^", "%x", "3", "Aa"},                              /* %3A, \x3A */
    {"^", "%x", "2", "35"},                              /* %23 and %25, which may start another escape */
    {"0", "0", "234", "035AaCcDd"},                      /* the same, as \u003D */
};

/* The shapes get the patterns that are left. */
enum { TUPLE_WINDOW, OPTION_WINDOW, FIRST_SHAPE_WINDOW = 4 };
static const char *const other_windows[FIRST_SHAPE_WINDOW][QS_WINDOW] = {
    {"^", "[(", "\"'\\& b\xC2", "^"},          /* a tuple */
    {"- \"'", "-", "^" MARK_ROW, "^"},         /* an option, or a PEM key */
    {"Bb8&;6alm", "%loa", "2tsn", "27;%\\&^"}, /* a tuple as %5B%22; &lt; &equals; &colon; &commat; */
    {"^", "<", "^/ ", "^"},                    /* an element */
};

static void allow_windows(struct qs_windows *windows, const char *const (*patterns)[QS_WINDOW], size_t count)
{
    for (unsigned pattern = 0; pattern < count; pattern++) {
        for (size_t place = 0; place < QS_WINDOW; place++) {
            const char *bytes = patterns[pattern][place];
            const bool is_negated = bytes[0] == '^';
            struct qs_set listed = {0};
            qs_set_add_each(&listed, bytes + is_negated);
            for (unsigned byte = 0; byte < 256; byte++)
                if (listed.has[byte] != is_negated)
                    qs_windows_allow(windows, pattern, place, (char)byte);
        }
    }
}

/* A shape is searched for by the bytes up to its first mark, which is rarer than a letter. This is where they
 * end. */
static size_t window_end(const struct qs_shape *shape)
{
    const size_t mark = strcspn(shape->prefix, "_-.");
    return qs_is_upper(shape->prefix[0]) ? QS_WINDOW : mark + (shape->prefix[mark] != '\0');
}

/* Of the three bytes before `end`. */
static size_t shape_slot(const char *end)
{
    return (uint8_t)(end[-3] * 29 + end[-2] * 7 + end[-1]);
}

static void allow_shape(struct qs_windows *windows, const struct qs_shape *shape)
{
    const size_t end = window_end(shape);
    const char last = shape->prefix[end - 1];
    const unsigned pattern = FIRST_SHAPE_WINDOW + (last == '_'                  ? 0U
                                                   : last == '-' || last == '.' ? 1U
                                                   : end < QS_WINDOW            ? 2U
                                                                                : 3U);
    for (size_t place = 0; place < QS_WINDOW; place++) {
        if (place + end >= QS_WINDOW)
            qs_windows_allow(windows, pattern, place, shape->prefix[place + end - QS_WINDOW]);
        for (unsigned byte = 0; place + end < QS_WINDOW && byte < 0x80; byte++)
            qs_windows_allow(windows, pattern, place, (char)byte);
    }
}

void qs_candidate_filter_init(struct qs_candidate_filter *filter, const struct qs_kernels *kernels,
                              const struct qs_key_table *keys)
{
    filter->keys = keys;
    filter->layers.kernels = kernels;
}

static bool make_tables(struct qs_candidate_filter *filter)
{
    filter->cache = calloc(1, sizeof *filter->cache);
    allow_windows(&filter->separators, separator_windows,
                  sizeof separator_windows / sizeof *separator_windows);
    allow_windows(&filter->others, other_windows, FIRST_SHAPE_WINDOW);
    for (int control = 0; control < ' '; control++) { /* a reader takes each for a space */
        qs_windows_allow(&filter->others, TUPLE_WINDOW, 2, (char)control);
        qs_windows_allow(&filter->others, OPTION_WINDOW, 0, (char)control);
    }
    for (size_t i = 0; i < qs_shape_count; i++) {
        allow_shape(&filter->others, &qs_shapes[i]);
        filter->shapes[shape_slot(qs_shapes[i].prefix + window_end(&qs_shapes[i]))] |= 1U << i % 32;
    }
    /* No entity is cut in two, since # and ; are no breaks. */
    for (unsigned byte = 0; byte < 256; byte++)
        if (byte == 0x7F || qs_is_name_byte((char)byte) || byte == '#' || byte == ';')
            qs_set_add(&filter->word_bytes, (char)byte);
    for (unsigned byte = ' '; byte < 256; byte++)
        if (!qs_holds_byte(QS_LITERAL("\"\\&%\xC2"), (char)byte))
            qs_set_add(&filter->name_bytes, (char)byte);
    return filter->cache != NULL;
}

void qs_candidate_filter_free(struct qs_candidate_filter *filter)
{
    free(filter->cache);
    qs_arena_free(&filter->layers.arena);
}

static bool is_secret(const struct qs_candidate_filter *filter, struct qs_span name, bool is_pair)
{
    return qs_is_secret_key(filter->keys, name, is_pair);
}

/* The escape may be a ? or an &, encoded once or more. */
static struct qs_span after_last_escape(struct qs_span name)
{
    const char *percent = memrchr(name.data, '%', name.size);
    while (percent && !qs_escape_size(qs_rest(name, percent), QS_PERCENT))
        percent = memrchr(name.data, '%', (size_t)(percent - name.data));
    name = qs_rest(name, percent ? percent + 1 : qs_end(name));
    while (qs_starts_with(name, QS_LITERAL("25")))
        name = qs_skip(name, 2);
    return qs_skip(name, qs_min(name.size, 2));
}

/* A query may start right after a word of another script. */
static struct qs_span last_key_in(struct qs_span name)
{
    const char *start = qs_end(name);
    while (start > name.data && qs_is_key_byte(start[-1]) && (uint8_t)start[-1] < 0x80)
        start--;
    return qs_rest(name, start);
}

/* Some names are not secret, but show where a secret may be: an input's value, a meta's content, the pass in
 * an auth, and a part's Content-Disposition. A name in encoded quotes is judged once it is decoded. */
static enum verdict judge_plain_key(const struct qs_candidate_filter *filter, struct qs_span name,
                                    bool is_pair)
{
    if (is_secret(filter, name, is_pair) ||
        (qs_holds_any(name, QS_LITERAL("%")) && is_secret(filter, after_last_escape(name), is_pair)) ||
        (last_key_in(name).size < name.size && is_secret(filter, last_key_in(name), is_pair)))
        return CANDIDATE;
    const enum qs_role role = qs_names[qs_look_up_role(name, QS_ROLE_NAME)].role;
    if (is_pair ? role == QS_ROLE_VALUE || qs_is_one_of(name, "content ")
                : qs_is_one_of(name, "pass content-disposition ") || qs_ends_with(name, QS_LITERAL("%22")) ||
                      qs_ends_with(name, QS_LITERAL("%27")))
        return CANDIDATE;
    if (name.data[-1] == ' ' && qs_is_upper(name.data[0]))
        return role == QS_ROLE_NAME ? CANDIDATE : MAY_END_NAME;
    return role == QS_ROLE_NAME ? MAY_BE_KEY : HARMLESS;
}

/* Asks the key table about the text of a tag. Where the name may start before that, it is a candidate. */
static enum verdict judge_key(struct qs_candidate_filter *filter, struct qs_span tag)
{
    /* Whether \t is an escape depends on the backslashes before it. */
    if ((tag.data[0] == '\\' && tag.data[1] != 'u' && tag.data[1] != '"') || qs_holds_byte(tag, '^'))
        return CANDIDATE;
    /* An escaped quote does not open a name that a plain one closes. */
    const size_t quote = qs_find_any(qs_skip(tag, qs_min(tag.size, 2)), QS_LITERAL("\"'")) + 2;
    if ((tag.data[0] == '&' || tag.data[0] == '\\') && quote < tag.size && tag.data[quote - 1] != '\\')
        return CANDIDATE;
    qs_arena_release(&filter->layers.arena, (struct qs_arena_mark){0});
    struct qs_text text = {tag, NULL};
    for (size_t turn = 0; turn < 3 && qs_holds_any(text.span, QS_LITERAL("\\;")); turn++)
        text = qs_decode(&filter->layers, text, QS_TEXT_ESCAPES);
    if (text.span.size < 2 || (qs_holds_any(text.span, QS_LITERAL("\x1B\xC2")) &&
                               (qs_holds_byte(text.span, '\x1B') || qs_holds(text.span, QS_NO_BREAK_SPACE))))
        return CANDIDATE;
    const char separator = qs_end(text.span)[-1];
    const char *end = qs_end(text.span) - 1;
    end -= separator == '=' && (end[-1] == ':' || end[-1] == '?');
    const struct qs_span name = qs_name_before(text.span.data, end);
    /* As in the f(x): and a == b of source code, where no name ends. */
    if (name.size == 0 && name.data > text.span.data &&
        qs_holds_byte(QS_LITERAL("()=!<>,{}*/|"), name.data[-1]))
        return filter->keys->hides_every_pair ? CANDIDATE : HARMLESS;
    return name.size == 0 || name.data == text.span.data ? CANDIDATE
                                                         : judge_plain_key(filter, name, separator == '=');
}

static bool is_same_tag(const struct qs_tag *a, struct qs_tag b)
{
    return memcmp(a, &b, sizeof b) == 0;
}

/* The most common keys tend to come first, so a harmless tag leaves its slot to one that has it already. */
static enum verdict look_up_key(struct qs_candidate_filter *filter, struct qs_span text)
{
    struct qs_key_cache *cache = filter->cache;
    struct qs_tag tag;
    for (size_t i = 0; i < QS_TAG_SIZE; i++)
        tag.bytes[i] = (char)((qs_end(text) - QS_TAG_SIZE)[i] & qs_tag_mask(text.size)[i]);
    const size_t slot = qs_tag_slot(&tag);
    if (is_same_tag(&cache->others[slot], tag))
        return cache->verdicts[slot];
    if (is_same_tag(&cache->harmless[slot], tag) || is_same_tag(&cache->harmless[slot ^ 1], tag))
        return HARMLESS;
    const enum verdict verdict = judge_key(filter, text);
    const bool is_taken = cache->harmless[slot].bytes[QS_TAG_SIZE - 1] != '\0';
    *(verdict != HARMLESS ? &cache->others[slot] : &cache->harmless[slot ^ is_taken]) = tag;
    cache->verdicts[slot] = verdict != HARMLESS ? (uint8_t)verdict : cache->verdicts[slot];
    return verdict;
}

/* The kernels list more than was asked for. Gives the patterns that the window around `at` does fit. */
QS_INLINE unsigned patterns_at(const struct qs_windows *windows, const char *at)
{
    unsigned patterns = 0xFF;
    QS_UNROLLED
    for (size_t place = 0; place < QS_WINDOW; place++)
        patterns &= windows->places[place].by_byte[(uint8_t)(at - 1)[place]];
    return patterns;
}

/* In what follows, LOOKBACK bytes stand before `at`, and `rest` starts there. */

/* Most encoded colons follow a scheme, or a word of a sentence. One that starts a value or follows a space is
 * a whole name. */
static bool follows_harmless_word(struct qs_candidate_filter *filter, const char *at)
{
    const struct qs_span commonest = QS_LITERAL("=https%3A%2F%2F");
    if (memcmp(at - strlen("=https"), commonest.data, commonest.size) == 0)
        return true;
    const char *word = at;
    while (at - word < QS_TAG_SIZE && qs_is_letter(word[-1]) && !qs_is_upper(word[-1]))
        word--;
    const struct qs_span name = qs_between(word, at);
    return name.size > 0 && (word[-1] == '=' || word[-1] == '+' || memcmp(word - 3, "%20", 3) == 0) &&
           !qs_names_other_value(name) && !is_secret(filter, name, false);
}

/* Of the word that ends at `end`. */
static bool may_have_capital(const char *end)
{
    for (const char *at = end - 1; (uint8_t)*at > ' '; at--)
        if (qs_is_upper(*at) || qs_holds_byte(QS_LITERAL("\\&%"), *at) || end - at == LOOKBACK - QS_TAG_SIZE)
            return true;
    return false;
}

static uint8_t judge_value(void *filter, struct qs_span value)
{
    return is_secret(filter, value, true);
}

/* Whether the value after the separator `at` may be a secret's name, as in {"name":"token","value":"S"}. In a
 * query, it names no other value. */
QS_INLINE bool may_name_secret(struct qs_candidate_filter *filter, const char *at)
{
    const char *start = at + 1 + (at[1] == ' ');
    const bool is_quoted = *start == '"';
    if (!is_quoted && *at == '=' && (memcmp(at - 5, "?name", 5) == 0 || memcmp(at - 5, "&name", 5) == 0) &&
        qs_is_alphanumeric(at[1]))
        return false;
    start += is_quoted;
    const struct qs_span value = {
        start, qs_trailing_zeros(~filter->layers.kernels->match(start, &filter->name_bytes))};
    return value.size == 0 || *qs_end(value) != '"' || !is_quoted ||
           qs_cached_answer(&filter->cache->names, value, judge_value, filter);
}

/* A tag takes in the breaks right before its separator, the run before those, and one more break. A key too
 * long for that is a candidate. The x of \x3D must follow a backslash, perhaps written as %5C or &#92;, and
 * the zeros of \u003D a u. */
QS_INLINE bool is_separator_candidate(struct qs_candidate_filter *filter, const char *at)
{
    const bool is_digit = qs_is_digit(*at) && at[1] == ':';
    if ((is_digit || (*at == ':' && qs_is_digit(at[-1]))) && !patterns_at(&filter->separators, at))
        return false;
    at += is_digit;
    if (*at == '=' || *at == ':') {
        const uint32_t breaks =
            (uint32_t)~filter->layers.kernels->match(at + 1 - QS_TAG_SIZE, &filter->word_bytes);
        const uint32_t before_runs = breaks & ~(breaks >> 1) & UINT32_MAX >> 2;
        if (!before_runs)
            return true;
        const struct qs_span tag = qs_between(at + 1 - qs_tag_size(before_runs), at + 1);
        const enum verdict verdict = look_up_key(filter, tag);
        if (verdict == MAY_END_NAME)
            return tag.data[0] != ' ' || may_have_capital(tag.data);
        return verdict == MAY_BE_KEY ? may_name_secret(filter, at) : verdict == CANDIDATE;
    }
    if ((*at == 'x' && !qs_holds_byte(QS_LITERAL("\\Cc;"), at[-1])) || (*at == '0' && at[-2] != 'u'))
        return false;
    if (!patterns_at(&filter->separators, at))
        return false;
    return *at != '%' || at[1] != '3' || (at[2] | 0x20) != 'a' || !follows_harmless_word(filter, at);
}

/* A password has a colon before it in the same word, perhaps an escaped one. */
static bool may_end_password(const char *at)
{
    for (size_t back = 1; back < LOOKBACK; back++) {
        const char *byte = at - back;
        if (qs_holds_byte(QS_LITERAL(":%\\&"), *byte))
            return true;
        if (*byte == '"')
            return byte[-1] == '\\' || qs_is_alphanumeric(byte[-1]) ||
                   qs_holds(qs_between(at - LOOKBACK, byte), QS_LITERAL("://"));
        if (*byte == ' ' || *byte == '\n') /* a database's may hold blanks, in a form */
            return at[1] == '/' || qs_holds_byte((struct qs_span){at, sizeof "@cloudsql"}, '(');
    }
    return true;
}

static bool may_start_tuple(const struct qs_candidate_filter *filter, struct qs_span rest)
{
    size_t at = 1;
    while (at < rest.size && (uint8_t)rest.data[at] <= ' ' && rest.data[at] != '\x1B')
        at++;
    at += qs_byte_at(rest, at) == 'b';
    if (qs_holds_byte(QS_LITERAL("\\&\x1B\xC2"), qs_byte_at(rest, at)))
        return true;
    if (!qs_is_quote(qs_byte_at(rest, at)))
        return false;
    const struct qs_quoted name =
        qs_read_quoted(qs_first(qs_skip(rest, at), qs_min(rest.size - at, 2 * LOOKBACK)), false);
    return name.scheme == QS_CSV_QUOTES || name.scheme == QS_SINGLE_QUOTES || name.text.size == 0 ||
           (!name.end && name.text.size > LOOKBACK) ||
           (name.end && *name.end != ']' &&
            (qs_holds_any(name.text, QS_LITERAL("\\&")) ||
             is_secret(filter, name.text, filter->keys->hides_every_pair)));
}

/* Whether a name that ends at `end` may go on in an escape. */
static bool may_go_on(const char *end)
{
    return qs_holds_byte(QS_LITERAL("\\&%^\x1B"), *end) || (uint8_t)*end >= 0x80;
}

static bool may_be_option(const struct qs_candidate_filter *filter, struct qs_span rest)
{
    struct qs_span name = {rest.data + 1, 0};
    while (name.size + 1 < qs_min(rest.size, 2 * LOOKBACK) && qs_is_name_byte(name.data[name.size]) &&
           name.data[name.size] != '\xC2')
        name.size++;
    if (rest.data[-1] != '-')
        return qs_is_one_of(name, "u b ") || (name.size < 2 && may_go_on(qs_end(name)));
    return may_go_on(qs_end(name)) || qs_is_one_of(name, "user proxy-user begin ") ||
           (name.size > 0 && is_secret(filter, name, false));
}

static uint8_t judge_element(void *filter, struct qs_span word)
{
    struct qs_span name = qs_first(word, 0);
    while (name.size < word.size && (qs_is_key_byte(*qs_end(name)) || *qs_end(name) == ':'))
        name.size++;
    if ((name.size < word.size && may_go_on(qs_end(name))) || qs_holds_byte(name, '%') ||
        is_secret(filter, name, false) || is_secret(filter, qs_local_name(name), false))
        return CANDIDATE;
    return qs_names_other_value(qs_local_name(name)) ? MAY_BE_KEY : HARMLESS;
}

QS_INLINE bool may_be_element(struct qs_candidate_filter *filter, const char *at)
{
    struct qs_span word = {at + 1, LOOKBACK};
    word.size = qs_find_any(word, QS_LITERAL(" >"));
    if (word.size == 0 || word.size == LOOKBACK)
        return word.size > 0;
    const enum verdict verdict = qs_cached_answer(&filter->cache->elements, word, judge_element, filter);
    if (verdict != MAY_BE_KEY)
        return verdict == CANDIDATE;
    struct qs_span text = {qs_end(word) + 1, LOOKBACK};
    text.size = qs_find_any(text, QS_LITERAL("<\\&%\x1B"));
    return *qs_end(text) != '<' ||
           (text.size > 0 && qs_cached_answer(&filter->cache->names, text, judge_value, filter));
}

static bool may_be_shape(const struct qs_candidate_filter *filter, const char *at)
{
    const char *const end = at + QS_WINDOW - 1;
    for (uint32_t rest = filter->shapes[shape_slot(end)]; rest; rest &= rest - 1)
        for (size_t i = qs_lowest_bit(rest); i < qs_shape_count; i += 32)
            if (memcmp(end - window_end(&qs_shapes[i]), qs_shapes[i].prefix,
                       strcspn(qs_shapes[i].prefix, "/ ")) == 0)
                return true;
    return false;
}

/* Of an entity, whose & and ; may themselves be escaped. */
static bool ends_separator_name(const char *end)
{
    const struct qs_span before = {end - sizeof "equals", sizeof "equals"};
    return (qs_ends_with(before, QS_LITERAL("lt")) && (*end == ';' || end[-3] == '&')) ||
           qs_ends_with(before, QS_LITERAL("equals")) || qs_ends_with(before, QS_LITERAL("colon")) ||
           qs_ends_with(before, QS_LITERAL("commat"));
}

QS_INLINE bool is_other_candidate(struct qs_candidate_filter *filter, struct qs_span rest)
{
    if (rest.data[0] == '<' && rest.data[1] != '/')
        return may_be_element(filter, rest.data);
    const unsigned patterns = patterns_at(&filter->others, rest.data);
    if (patterns >> FIRST_SHAPE_WINDOW && may_be_shape(filter, rest.data))
        return true;
    if (patterns % (1 << FIRST_SHAPE_WINDOW) == 0)
        return false;
    switch (rest.data[0]) {
    case '[':
    case '(':
        return may_start_tuple(filter, rest);
    case '-':
        return may_be_option(filter, rest);

    case 'l':
    case 'o':
    case 'a':
        return ends_separator_name(rest.data + 2);
    case '%':
        return rest.data[-2] == (rest.data[-1] == '8' ? '2' : '5') && rest.data[-3] == '%';
    default:
        return false;
    }
}

/* Such as &#61;, whose & may itself be written as &amp; or \u0026, and whose # as \#. */
static bool may_be_numbered_entity(const char *hash)
{
    return qs_holds_byte(QS_LITERAL("&;6\\"), hash[-1]) && qs_holds_byte(QS_LITERAL("02356Xx"), hash[1]);
}

static bool is_rare_candidate(struct qs_span rest)
{
    if (rest.data[0] == '\x1B') /* a colour inside a word may split any of the windows */
        return (uint8_t)rest.data[-1] > ' ' &&
               (uint8_t)qs_byte_at(rest, qs_escape_size(rest, QS_DISPLAY)) > ' ';
    if (rest.data[0] == '*') /* curl's remarks on a cookie */
        return qs_starts_with(rest, QS_LITERAL("* Added c")) ||
               qs_starts_with(rest, QS_LITERAL("* Replaced c"));
    return rest.data[0] == '@' ? may_end_password(rest.data) : may_be_numbered_entity(rest.data);
}

/* Keeps the list in order. The new hit is at most a step from its end. */
static void add_hit(struct qs_buffer *list, size_t offset)
{
    uint32_t *place = qs_add_item(list, sizeof *place);
    if (!place)
        return;
    for (; (char *)place > list->data && place[-1] > offset; place--)
        *place = place[-1];
    *place = (uint32_t)offset;
}

/* Filters the first `size` bytes of `rest`, which is at `offset` in the text. */
QS_OUTLINE void filter_part(struct qs_candidate_filter *filter, struct qs_span rest, size_t size,
                            size_t offset, struct qs_buffer *offsets)
{
    const struct qs_kernels *kernels = filter->layers.kernels;
    const struct qs_span windows = {rest.data - 1, size};
    uint32_t found[STEP + QS_PADDING];
    size_t count = kernels->list_windows(windows, &filter->separators, found);
    /* The kernel takes every tag to start at the last break but for a closing quote, as most do. Where that
     * is wrong, it makes a tag that is not in the cache. */
    count = kernels->drop_cached_tags(rest.data + 1 - QS_TAG_SIZE, found, count, &filter->word_bytes,
                                      filter->cache->harmless);
    for (size_t i = 0; i < count; i++)
        if (is_separator_candidate(filter, rest.data + found[i]))
            add_hit(offsets, offset + found[i]);

    count = kernels->list_windows(windows, &filter->others, found);
    for (size_t i = 0; i < count; i++)
        if (is_other_candidate(filter, qs_skip(rest, found[i])))
            add_hit(offsets, offset + found[i]);

    static const struct qs_sparse_set rare = {QS_MEMBER('@'), QS_MEMBER('#'), QS_MEMBER('*'),
                                              QS_MEMBER('\x1B')};
    for (size_t at = 0; (at += kernels->find_sparse(qs_skip(qs_first(rest, size), at), &rare)) < size; at++)
        if (is_rare_candidate(qs_skip(rest, at)))
            add_hit(offsets, offset + at);
}

struct qs_hits qs_find_candidates(struct qs_candidate_filter *filter, struct qs_span text,
                                  struct qs_buffer *offsets)
{
    offsets->size = 0;
    offsets->failed |= !filter->cache && !make_tables(filter);
    if (offsets->failed)
        return qs_hits_in(text, offsets);

    /* The start is filtered in a copy, with line ends before it. */
    char start[2 * LOOKBACK + 2 * QS_PADDING] = {0};
    const size_t copied = qs_min(text.size, LOOKBACK + QS_PADDING);
    memset(start, '\n', LOOKBACK);
    memcpy(start + LOOKBACK, text.data, copied);
    filter_part(filter, (struct qs_span){start + LOOKBACK, copied}, qs_min(text.size, LOOKBACK), 0, offsets);
    for (size_t done = LOOKBACK; done < text.size; done += STEP)
        filter_part(filter, qs_skip(text, done), qs_min(STEP, text.size - done), done, offsets);
    offsets->failed |= filter->layers.arena.failed;
    return qs_hits_in(text, offsets);
}
