#include "codec/redact/policy.h"

#include "codec/read/formats.h"
#include "codec/redact/shapes.h"

enum { MOST_PERCENT_LAYERS = 8, LONGEST_USER_AND_PASSWORD = 1024 };

/* What a field takes from those around it. */
struct around {
    const struct qs_view *view;
    struct qs_span secret; /* the name that makes it one; empty if none does */
    struct qs_span quote;  /* as the nearest name spells it, for the mask of a number */
    bool is_in_query;      /* it is in a list of a query's pairs, as in HAR */
    bool is_in_array;
    bool is_in_auth; /* as in {"auth": {"user": "ann", "pass": "S"}} */
    bool is_exempt;
    unsigned depth;
};

/* What is known of a name: an enum qs_secrecy, and these. */
enum { SECRECY = 3, DESCRIBES = 4, HAS_ESCAPES = 8 };

static uint8_t look_up_traits(void *keys, struct qs_span name)
{
    return (uint8_t)(qs_secrecy_of(keys, name) | (qs_is_one_of(name, QS_DESCRIBING_KEYS) ? DESCRIBES : 0) |
                     (qs_holds_any(name, QS_LITERAL("\\&")) ? HAS_ESCAPES : 0));
}

QS_INLINE unsigned traits_of(struct qs_redactor *redactor, struct qs_span name)
{
    return name.size > 0
               ? qs_cached_answer(&redactor->traits, name, look_up_traits, (void *)redactor->rules->keys)
               : 0;
}

QS_INLINE enum qs_secrecy secrecy_of(struct qs_redactor *redactor, struct qs_span name)
{
    return traits_of(redactor, name) & SECRECY;
}

bool qs_is_secret_name(void *redactor, struct qs_span name, bool is_pair)
{
    return qs_is_hidden(((struct qs_redactor *)redactor)->rules->keys, secrecy_of(redactor, name), is_pair);
}

/* Whether `value` is only masks, and the marks of the text around them. Prose leaves out a mask's own last
 * dots. */
static bool is_hidden_already(struct qs_span value, struct qs_span mask)
{
    bool has_mask = false;
    for (size_t at = 0; at < value.size; at++) {
        const char byte = value.data[at];
        if (byte == mask.data[0] && mask.size <= value.size - at + QS_PADDING &&
            memcmp(value.data + at, mask.data, mask.size) == 0) {
            has_mask = true;
            at += mask.size - 1;
        } else if (qs_is_alphanumeric(byte) || (uint8_t)byte >= 0x80) {
            return false;
        }
    }
    return has_mask;
}

/* No reader looks into these to find where another field ends. */
static bool is_word_or_json_string(const struct qs_redactor *redactor, struct qs_span raw,
                                   const struct qs_view *view)
{
    const struct qs_span before = qs_between(redactor->record, raw.data);
    if (!view && *qs_end(raw) == '"' &&
        (qs_ends_with(before, QS_LITERAL("\":\"")) || qs_ends_with(before, QS_LITERAL("\": \""))))
        return !qs_holds_byte(raw, '\n') && !redactor->context.table.delimiter;
    const struct qs_span mask = redactor->rules->mask;
    return qs_is_alphanumeric(raw.data[0]) && qs_is_alphanumeric(qs_end(raw)[-1]) &&
           qs_is_alphanumeric(mask.data[0]) && qs_is_alphanumeric(qs_end(mask)[-1]) &&
           redactor->reader.rules.kernels->find(raw, &redactor->marks) == raw.size &&
           !qs_ends_with(raw, QS_LITERAL("-BEGIN"));
}

/* The mask has no byte that any format escapes. */
static void hide(struct qs_redactor *redactor, struct qs_text value, struct qs_span name,
                 struct qs_span quote)
{
    const struct qs_span mask = redactor->rules->mask;
    const struct qs_span raw = qs_raw_part(value.view, value.span);
    if (raw.size == 0 || raw.data < redactor->written || is_hidden_already(value.span, mask))
        return;
    qs_write_up_to(redactor, raw.data);
    char *at = qs_reserve(redactor->out, mask.size + 2 * quote.size);
    if (at)
        qs_commit(redactor->out, qs_put(qs_put(qs_put(at, quote), mask), quote));
    redactor->written = qs_end(raw);
    if (redactor->is_settling)
        return;
    redactor->may_read_otherwise |= !is_word_or_json_string(redactor, raw, value.view);
    redactor->hidden++;
    if (redactor->rules->keeps_tally)
        qs_tally_add(&redactor->tally, name);
    if (redactor->rules->lists_changes)
        qs_add_change(&redactor->changes, raw.data, name);
}

/* `scheme` is that of the value's escapes. */
static void hide_unless_placeholder(struct qs_redactor *redactor, struct qs_text value, enum qs_scheme scheme,
                                    struct qs_span name)
{
    struct qs_arena *arena = &redactor->reader.layers.arena;
    const struct qs_arena_mark mark = arena->top;
    /* A placeholder ends in a mark, an escape or the mask, so most secrets need no decoding. */
    const struct qs_span end =
        qs_skip(value.span, value.span.size - qs_min(value.span.size, strlen("\\u003e")));
    const bool is_plain =
        scheme == QS_PLAIN || !qs_holds_any(end, QS_LITERAL("%\\;}>])*")) || value.span.size > QS_PADDING;
    const struct qs_span plain = is_plain && !qs_ends_with(value.span, redactor->rules->mask)
                                     ? value.span
                                     : qs_decode(&redactor->reader.layers, value, scheme).span;
    if (!qs_is_placeholder(plain, redactor->rules->mask))
        hide(redactor, value, name, QS_LITERAL(""));
    qs_arena_release(arena, mark);
}

QS_INLINE bool has_hit(struct qs_redactor *redactor, const struct around *around, struct qs_span part)
{
    return qs_has_hit(&redactor->hits, around->view, part);
}

static void visit_value(struct qs_redactor *redactor, struct around around, const struct qs_field *field);

static void visit_encoded(struct qs_redactor *redactor, const struct around *around, struct qs_span text,
                          enum qs_scheme scheme)
{
    const bool may_decode = qs_percent_depth(around->view) < MOST_PERCENT_LAYERS;
    visit_value(redactor, *around,
                &(struct qs_field){QS_NO_NAME, text, 0, QS_CELL_FIELD,
                                   (uint8_t)(may_decode ? scheme : QS_PLAIN), QS_IS_PAIR});
}

static bool ends_word(char byte)
{
    return (uint8_t)byte <= ' ' || qs_holds_byte(QS_LITERAL("\"<>"), byte);
}

/* NULL if there is none. */
static const char *next_word_with_hit(struct qs_redactor *redactor, struct qs_span text)
{
    const size_t offset = qs_next_hit(&redactor->hits, text.data);
    if (offset >= (size_t)(qs_end(text) - redactor->hits.text))
        return NULL;
    const char *word = redactor->hits.text + offset;
    while (word > text.data && !ends_word(word[-1]))
        word--;
    return word;
}

/* Hides the shape or the password that `at` shows, if any. Returns where to go on. */
static const char *hide_by_shape(struct qs_redactor *redactor, const struct around *around,
                                 struct qs_span gap, const char *word, const char *at)
{
    const struct qs_span rest = qs_rest(gap, at);
    struct qs_span secret = qs_first(rest, 0);
    if (*at == '@') {
        word = at - qs_min((size_t)(at - word), LONGEST_USER_AND_PASSWORD);
        secret = qs_mysql_password(qs_rest(gap, word), at);
        if (secret.size == 0)
            return at;
        hide_unless_placeholder(redactor, (struct qs_text){secret, around->view}, QS_PLAIN,
                                QS_LITERAL("password"));
        const size_t network =
            rest.data[1] == '/' ? 0 : qs_find_byte(qs_first(rest, qs_min(rest.size - 1, QS_PADDING)), ')');
        return at + network + 1;
    }
    if (around->is_exempt || (at > gap.data && qs_is_alphanumeric(at[-1])))
        return at;
    const struct qs_shape *shape = qs_match_shape(rest, &secret);
    if (shape)
        hide_unless_placeholder(redactor, (struct qs_text){secret, around->view}, QS_PLAIN,
                                qs_string(shape->name));
    return qs_end(secret);
}

/* Returns the word's end. */
static const char *visit_encoded_word(struct qs_redactor *redactor, const struct around *around,
                                      struct qs_span gap, const char *word, const char *at)
{
    while (at < qs_end(gap) && !ends_word(*at))
        at++;
    const struct qs_span encoded = qs_between(word, at);
    const char *const written = redactor->written;
    visit_encoded(redactor, around, encoded, qs_holds(encoded, QS_LITERAL("%3A+")) ? QS_FORM : QS_PERCENT);
    redactor->may_read_otherwise |= redactor->written > written; /* the word may have a shape now */
    return at;
}

/* Text that no field covers may still hold a shape, a password, or a word with percent escapes. */
static void visit_gap(struct qs_redactor *redactor, const struct around *around, struct qs_span gap)
{
    if (gap.size < 5 || !has_hit(redactor, around, qs_first(gap, gap.size - 1)))
        return;
    const bool has_blanks_in_words = around->view && around->view->scheme == QS_FORM;
    const char *word = gap.data;
    for (const char *at = gap.data; at < qs_end(gap);) {
        if (at == word && !around->view && redactor->hits.text)
            at = word = next_word_with_hit(redactor, qs_rest(gap, at));
        if (!at)
            return;
        const char *const next =
            qs_set_has(&redactor->shape_starts, *at) ? hide_by_shape(redactor, around, gap, word, at) : at;
        if (next > at)
            at = word = next;
        else if (*at == '%' && qs_escape_size(qs_rest(gap, at), QS_PERCENT) &&
                 qs_percent_depth(around->view) < MOST_PERCENT_LAYERS)
            at = visit_encoded_word(redactor, around, gap, word, at);
        else if (ends_word(*at) && !(*at == ' ' && has_blanks_in_words))
            word = ++at;
        else
            at++;
    }
}

static void visit_prose(struct qs_redactor *redactor, const struct around *around, struct qs_span text)
{
    if (text.size > 0 && has_hit(redactor, around, text))
        visit_value(redactor, *around, &(struct qs_field){QS_NO_NAME, text, 0, QS_PROSE_FIELD, QS_PLAIN, 0});
}

/* A value with a raw = was not encoded, or else only in part, as an escape before that shows. */
static enum qs_scheme scheme_of_value(struct qs_span value)
{
    const size_t eq = qs_find_byte(value, '=');
    return eq == value.size ? QS_FORM : qs_holds_byte(qs_first(value, eq), '%') ? QS_PERCENT : QS_PLAIN;
}

/* A key that holds blanks or marks is judged by its last word, and may be prose that holds another key. */
static void visit_pair(struct qs_redactor *redactor, struct around around, struct qs_span pair)
{
    const struct qs_span key = qs_first(pair, qs_find_byte(pair, '='));
    if (key.size == pair.size) {
        visit_encoded(redactor, &around, pair, QS_FORM);
        return;
    }
    const struct qs_span value = qs_skip(pair, key.size + 1);
    struct qs_span name = qs_skip(key, key.size);
    while (name.size < key.size && qs_is_name_byte(name.data[-1]))
        name = qs_rest(key, name.data - 1);
    const enum qs_secrecy secrecy = secrecy_of(redactor, name);
    if (qs_is_hidden(redactor->rules->keys, secrecy, true)) {
        visit_prose(redactor, &around, qs_between(key.data, name.data));
        hide_unless_placeholder(redactor, (struct qs_text){value, around.view}, QS_FORM, name);
    } else if (name.size < key.size) {
        visit_prose(redactor, &around, pair);
    } else {
        visit_gap(redactor, &around, key);
        around.is_exempt = secrecy == QS_EXEMPT;
        if (value.size > 0 && has_hit(redactor, &around, value))
            visit_encoded(redactor, &around, value, scheme_of_value(value));
    }
}

/* A query with no address may be a setting, whose value holds an &. So there, only &key= starts a pair. */
static void visit_pairs(struct qs_redactor *redactor, const struct around *around, struct qs_span query,
                        bool has_address)
{
    const struct qs_kernels *kernels = redactor->reader.rules.kernels;
    while (query.size > 0 && has_hit(redactor, around, query)) {
        struct qs_span pair;
        if (has_address && !around->view && redactor->hits.text)
            pair = kernels->line_around(query, redactor->hits.text + *redactor->hits.next, '&');
        else
            pair = qs_first(query,
                            has_address ? kernels->find_byte(query, '&') : qs_find_pair_after(query, '&'));
        if (has_hit(redactor, around, pair))
            visit_pair(redactor, *around, pair);
        query = qs_rest(query, qs_end(pair) + (qs_end(pair) < qs_end(query)));
    }
}

static void visit_url(struct qs_redactor *redactor, const struct around *around, struct qs_span url)
{
    const size_t scheme = qs_scheme_size(url);
    url = qs_skip(url, scheme);
    const bool has_user = scheme > 0 && qs_holds_byte(url, '@');
    const struct qs_span password = has_user ? qs_url_password(url) : qs_first(url, 0);
    if (password.size > 0) {
        visit_gap(redactor, around, qs_between(url.data, password.data - 1));
        hide_unless_placeholder(redactor, (struct qs_text){password, around->view}, QS_PERCENT,
                                QS_LITERAL("URL password"));
        url = qs_rest(url, qs_end(password) + 1);
    }
    const struct qs_span before_hash = qs_first(url, qs_find_byte(url, '#'));
    const size_t question = qs_find_byte(before_hash, '?');
    visit_prose(redactor, around, qs_first(url, question));
    visit_pairs(redactor, around, qs_skip(before_hash, qs_min(question + 1, before_hash.size)), true);

    const struct qs_span fragment = qs_skip(url, qs_min(before_hash.size + 1, url.size));
    if (qs_key_and_eq_size(fragment))
        visit_pairs(redactor, around, fragment, true);
    else
        visit_prose(redactor, around, fragment);
}

static void visit_fields(struct qs_redactor *redactor, struct around around, uint32_t container,
                         uint32_t first, uint32_t end, struct qs_span text);

#define NO_CONTAINER UINT32_MAX

static void visit_record(struct qs_redactor *redactor, struct around around, struct qs_span record,
                         bool is_inner)
{
    struct qs_field_reader *reader = &redactor->reader;
    const uint32_t first = reader->count;
    const struct qs_arena_mark mark = reader->layers.arena.top;
    const struct qs_text text = qs_decode(&reader->layers, (struct qs_text){record, around.view}, QS_DISPLAY);
    around.view = text.view;
    reader->hits = text.view ? (struct qs_hits){0} : redactor->hits;
    if (is_inner)
        qs_read_inner_record(reader, text.span);
    else
        qs_read_record(reader, text.span);
    reader->hits.text = NULL;
    visit_fields(redactor, around, NO_CONTAINER, first, reader->count, text.span);
    reader->count = first;
    qs_arena_release(&reader->layers.arena, mark);
}

/* Such as "token=S has expired". With a name in capitals, it is a variable whose value holds blanks. */
static bool starts_sentence(struct qs_span value, size_t key)
{
    const struct qs_span rest = qs_skip(value, key);
    return !qs_is_upper(value.data[0]) && qs_holds_byte(rest, ' ') && !qs_holds_any(rest, QS_LITERAL("=\n"));
}

/* A string that is one pair is a query too. What was a query's value has exact ends, blanks or not. */
static enum qs_field_kind kind_of(struct qs_field_reader *reader, const struct qs_field *field,
                                  struct qs_span value)
{
    if (field->kind > QS_LINES_FIELD)
        return field->kind;
    const enum qs_field_kind kind =
        field->kind < QS_LINES_FIELD ? qs_kind_of_value(reader, field, value) : QS_LINES_FIELD;
    const size_t key = kind == QS_LINES_FIELD ? qs_key_and_eq_size(value) : 0;
    if (key == 0 || value.data[0] == '-' || qs_is_quote(qs_byte_at(value, key)))
        return kind;
    if (field->flags & QS_IS_QUOTED && !(field->flags & QS_IS_PAIR) &&
        qs_role_of(reader, field->name) != QS_ROLE_QUERY && starts_sentence(value, key))
        return QS_PROSE_FIELD;
    const bool was_encoded = field->flags & QS_IS_PAIR && field->scheme != QS_PLAIN;
    return !qs_holds_any(value, was_encoded || qs_role_of(reader, field->name) == QS_ROLE_QUERY
                                    ? QS_LITERAL(";\n")
                                    : QS_LITERAL(" \t\n,;\"<"))
               ? QS_QUERY_FIELD
               : kind;
}

/* No & need show that a URL has entities, since one for an = is enough to hide a pair. */
static struct qs_text without_pasted_escapes(struct qs_layers *layers, struct qs_text url)
{
    url = qs_decode_pasted(layers, url);
    return qs_holds(url.span, QS_LITERAL("&#")) || qs_holds(url.span, QS_LITERAL("&equals;"))
               ? qs_decode(layers, url, QS_ENTITIES)
               : url;
}

/* Looks inside a value. What lies too deep to read is hidden. */
static void visit_value(struct qs_redactor *redactor, struct around around, const struct qs_field *field)
{
    struct qs_field_reader *reader = &redactor->reader;
    if (around.depth++ == QS_MOST_NESTED_VALUES) {
        hide_unless_placeholder(redactor, (struct qs_text){field->value, around.view}, QS_PLAIN,
                                QS_LITERAL("nested value"));
        return;
    }
    const struct qs_arena_mark mark = reader->layers.arena.top;
    const uint32_t first = reader->count;
    struct qs_text value = qs_value_of(reader, field, around.view);
    const enum qs_field_kind kind = kind_of(reader, field, value.span);
    if (kind >= QS_URL_FIELD && qs_holds_any(value.span, QS_LITERAL(";\\")))
        value = without_pasted_escapes(&reader->layers, value);
    around.view = value.view;
    if (kind == QS_URL_FIELD) {
        visit_url(redactor, &around, value.span);
    } else if (kind == QS_QUERY_FIELD) {
        visit_pairs(redactor, &around, value.span, false);
    } else if (kind == QS_LINES_FIELD) {
        for (struct qs_span record; value.span.size > 0;)
            if (record = qs_take_record(&reader->rules, &value.span), has_hit(redactor, &around, record))
                visit_record(redactor, around, record, true);
    } else {
        qs_read_part(reader, kind, value.span);
        visit_fields(redactor, around, NO_CONTAINER, first, reader->count, value.span);
    }
    reader->count = first;
    qs_arena_release(&reader->layers.arena, mark);
}

/* HTML's accesskey is one character, the shell's PWD a path, and GitHub's id-token a permission. */
static bool only_looks_secret(const struct qs_field *field)
{
    const struct qs_span name = field->name;
    if (!(field->flags & (QS_IS_QUOTED | QS_IS_PAIR)) && field->value.size <= 5 &&
        qs_is_one_of(field->value, "true false null none nil ~ "))
        return true;
    return (field->value.size == 5 && qs_equal(name, QS_LITERAL("id-token")) &&
            qs_equal(field->value, QS_LITERAL("write"))) ||
           (field->value.size == 1 && qs_is_one_of(name, "accesskey ")) ||
           (!(field->flags & QS_IS_PAIR) &&
            (qs_equal(name, QS_LITERAL("PWD")) || qs_equal(name, QS_LITERAL("OLDPWD"))) &&
            qs_starts_with(field->value, QS_LITERAL("/")));
}

/* Returns false if it is the fields inside it that are to be hidden, or nothing. */
static bool hide_field(struct qs_redactor *redactor, struct around *around, const struct qs_field *field)
{
    struct qs_text value = {field->value, around->view};
    if (qs_is_container(field))
        return field->value.size < QS_PADDING && qs_is_placeholder(field->value, redactor->rules->mask);
    if (field->kind == QS_MEMBERS_FIELD)
        return false;
    if (field->kind == QS_PROSE_FIELD && field->name.size > 0) { /* an element with others in it */
        value.span = qs_first_line(qs_first(value.span, qs_find_byte(value.span, '<')), '\n');
        hide_unless_placeholder(redactor, (struct qs_text){qs_trim(value.span), value.view}, QS_PLAIN,
                                around->secret);
        return false;
    }
    const bool is_between_elements =
        field->kind == QS_PROSE_FIELD &&
        (field->scheme != QS_ENTITIES || !qs_is_alphanumeric(qs_byte_at(qs_trim(field->value), 0)));
    if (is_between_elements || only_looks_secret(field)) {
        around->secret.size = 0;
        return false;
    }
    redactor->may_read_otherwise |= field->kind == QS_SCALAR_FIELD; /* the mask is no number */
    if (field->kind == QS_SCALAR_FIELD)
        hide(redactor, value, around->secret, around->quote);
    else
        hide_unless_placeholder(redactor, value, field->scheme, around->secret);
    return true;
}

/* Decodes the name, if it needs that. */
QS_INLINE unsigned decoded_traits_of(struct qs_redactor *redactor, struct qs_span *name)
{
    const unsigned traits = traits_of(redactor, *name);
    if (!QS_RARELY(traits & HAS_ESCAPES))
        return traits;
    *name = qs_decode(&redactor->reader.layers, (struct qs_text){*name, NULL}, QS_TEXT_ESCAPES).span;
    if (qs_holds_byte(*name, '"')) /* as in env["TOKEN"] */
        *name = qs_name_before(name->data, qs_end(*name));
    return traits_of(redactor, *name);
}

static bool is_password_input(const struct qs_field *fields, uint32_t container)
{
    for (uint32_t i = container + 1; fields[container].kind == QS_TAG_FIELD && i < fields[container].end; i++)
        if (qs_is_one_of(fields[i].name, "type ") && qs_is_one_of(fields[i].value, "password "))
            return true;
    return false;
}

/* In an object with a name and a value, and in a pair such as ("token", "S"), only the value is secret.
 * Returns its number, and sets around->secret for it; or returns 0. */
static uint32_t find_named_value(struct qs_redactor *redactor, struct around *around, uint32_t container)
{
    const struct qs_field *fields = redactor->reader.fields;
    const enum qs_field_kind kind = fields[container].kind;
    uint32_t name = container + 1;
    uint32_t value = name + 1;
    if (kind == QS_TUPLE_FIELD || kind == QS_ARRAY_FIELD) {
        if (value >= fields[container].end || fields[value].end != fields[container].end ||
            !(fields[name].flags & QS_IS_QUOTED) || fields[name].name.size + fields[value].name.size > 0 ||
            (kind == QS_ARRAY_FIELD && !around->is_in_array) || around->secret.size > 0 ||
            qs_holds_any(fields[name].value, QS_LITERAL(":{%")))
            return 0;
        around->quote = qs_raw_part(around->view, (struct qs_span){qs_end(fields[name].value), 1});
    } else if (!qs_find_name_and_value(&redactor->reader, container, &name, &value)) {
        const bool is_password = value > 0 && is_password_input(fields, container);
        around->secret = is_password ? QS_LITERAL("password") : around->secret;
        return is_password ? value : 0;
    }
    struct qs_span text = fields[name].value;
    const enum qs_secrecy secrecy = decoded_traits_of(redactor, &text) & SECRECY;
    const bool is_pair = kind == QS_TAG_FIELD || fields[name].flags & QS_HAS_QUOTED_NAME;
    if (secrecy == QS_EXEMPT)
        around->secret.size = 0;
    else if (qs_is_hidden(redactor->rules->keys, secrecy, around->is_in_query) ||
             (is_pair && secrecy == QS_SECRET_IN_QUERIES))
        around->secret = text;
    around->is_exempt = secrecy == QS_EXEMPT;
    if (secrecy != QS_EXEMPT && is_password_input(fields, container))
        around->secret = QS_LITERAL("password");
    return value;
}

/* Says in `around` whether the field is secret. */
QS_INLINE void judge_name(struct qs_redactor *redactor, struct around *around, const struct qs_field *field)
{
    if (field->name.size == 0)
        return;
    struct qs_span name = field->name;
    const unsigned traits =
        field->flags & QS_HAS_QUOTED_NAME ? decoded_traits_of(redactor, &name) : traits_of(redactor, name);
    const enum qs_secrecy secrecy = traits & SECRECY;
    if (secrecy == QS_EXEMPT || (around->secret.size > 0 && traits & DESCRIBES))
        around->secret.size = 0;
    else if (qs_is_hidden(redactor->rules->keys, secrecy, field->flags & QS_IS_PAIR) ||
             (around->is_in_auth && qs_is_one_of(name, "pass ")))
        around->secret = name;
    around->is_in_auth = secrecy == QS_SECRET_IN_QUERIES && qs_is_one_of(name, "auth ");
    around->is_exempt |= secrecy == QS_EXEMPT;
    around->quote = field->flags & QS_HAS_QUOTED_NAME
                        ? qs_raw_part(around->view, (struct qs_span){qs_end(field->name), 1})
                        : QS_LITERAL("");
}

static void visit_field(struct qs_redactor *redactor, struct around around, uint32_t number, bool is_judged)
{
    const struct qs_field field = redactor->reader.fields[number];
    const struct qs_span secret = around.secret;
    const struct qs_arena_mark mark = redactor->reader.layers.arena.top;
    judge_name(redactor, &around, &field);
    around.secret = is_judged && around.secret.size == 0 ? secret : around.secret;
    if (around.secret.size > 0 ? !hide_field(redactor, &around, &field)
                               : field.kind != QS_SCALAR_FIELD && has_hit(redactor, &around, field.value)) {
        if (qs_is_container(&field)) {
            const enum qs_role role = qs_role_of(&redactor->reader, field.name);
            around.is_in_query |= role == QS_ROLE_QUERY || role == QS_ROLE_PARAMETERS;
            around.secret.size = field.kind == QS_TAG_FIELD ? 0 : around.secret.size;
            visit_fields(redactor, around, number, number + 1, field.end, field.value);
        } else if (field.kind != QS_SCALAR_FIELD) {
            around.is_in_array &= field.kind == QS_MEMBERS_FIELD;
            visit_value(redactor, around, &field);
        }
    }
    qs_arena_release(&redactor->reader.layers.arena, mark);
}

/* In a list of arguments, such as ["--password", "S"], gives the option whose value comes next. */
QS_INLINE struct qs_span secret_option(struct qs_redactor *redactor, const struct qs_field *field)
{
    const bool is_secret =
        field->name.size == 0 && field->flags & QS_IS_QUOTED && qs_is_option_with_value(field->value) &&
        !qs_holds_any(field->value, QS_LITERAL(" =")) && qs_is_secret_name(redactor, field->value, false);
    return is_secret ? field->value : QS_NO_NAME;
}

/* The fields from `first` up to `end` lie in `text`. */
static void visit_fields(struct qs_redactor *redactor, struct around around, uint32_t container,
                         uint32_t first, uint32_t end, struct qs_span text)
{
    struct qs_field_reader *reader = &redactor->reader;
    struct around of_value = around;
    const uint32_t value = container != NO_CONTAINER ? find_named_value(redactor, &of_value, container) : 0;
    if (container != NO_CONTAINER)
        around.is_in_array = reader->fields[container].kind == QS_ARRAY_FIELD;
    /* An object with more than a name and a value may have other secrets, but a cookie's path is none. */
    around.secret.size = value > 0 ? 0 : around.secret.size;
    const struct around plain = {around.view, .is_exempt = around.is_exempt, .depth = around.depth};
    const char *done = text.data;
    struct qs_span option = QS_NO_NAME;
    for (uint32_t i = first; i < end; i = reader->fields[i].end) {
        const struct qs_field *field = &reader->fields[i];
        const bool is_value = value > 0 && i == value;
        const bool has_own_name = field->flags & QS_HAS_QUOTED_NAME && field->name.data >= done;
        const char *const field_end = qs_end(field->value);
        if (has_own_name && !is_value && around.secret.size + option.size == 0 &&
            !has_hit(redactor, &around, qs_between(done, field_end))) {
            done = field_end;
            continue;
        }
        if (has_own_name) {
            const struct qs_span name = field->name;
            visit_gap(redactor, &plain, qs_between(done, name.data));
            if (has_hit(redactor, &around, name))
                visit_value(redactor, plain,
                            &(struct qs_field){QS_NO_NAME, name, 0, QS_STRING_FIELD, QS_BACKSLASHES, 0});
        } else if (field->value.data > done + 4) {
            visit_gap(redactor, &plain, qs_between(done, field->value.data));
        }
        if (option.size > 0 && field->kind == QS_STRING_FIELD && qs_byte_at(field->value, 0) != '-')
            hide_unless_placeholder(redactor, (struct qs_text){field->value, around.view}, field->scheme,
                                    option);
        else
            visit_field(redactor, is_value ? of_value : around, i, is_value);
        option = secret_option(redactor, &reader->fields[i]);
        done = field_end > done ? field_end : done;
    }
    if (done < qs_end(text))
        visit_gap(redactor, &plain, qs_rest(text, done));
}

void qs_hide_in_record(struct qs_redactor *redactor, struct qs_span record)
{
    visit_record(redactor, (struct around){0}, record, false);
}

void qs_hide_in_url(struct qs_redactor *redactor, struct qs_span url)
{
    visit_url(redactor, &(struct around){.depth = 1}, url);
}
