/* JSON, and the dumps that differ from it only in their quotes and separators:
 *
 *     {'a': b'1', 'b': ('x', 2)}    {:a => "1"}    { a: '1' }    {A:1 B:map[c:[d]]}    Array ( [a] => 1 )
 *
 * It checks nothing: commas may be missing, and any closing bracket closes the last container. */
#include "codec/read/formats.h"

#include "codec/simd/cursor.h"

enum { LONGEST_NAME = 128 };

struct json {
    struct qs_field_reader *reader;
    const char *end;
    struct qs_cursor cursor; /* at the bytes that matter inside a string */
    unsigned depth;
    bool is_broken;
};

/* The name that the next value gets. */
struct member {
    struct qs_span name;
    unsigned flags;
};

static const struct qs_set string_marks = {
    .rows = {['"' & 15] = 1 << ('"' >> 4), ['\\' & 15] = 1 << ('\\' >> 4), ['\n' & 15] = 1 << ('\n' >> 4)},
    .has = {['"'] = true, ['\\'] = true, ['\n'] = true},
};

struct qs_quoted qs_read_quoted(struct qs_span text, bool spans_lines)
{
    const char quote = text.data[0];
    const enum qs_scheme doubled = quote == '"' ? QS_CSV_QUOTES : QS_SINGLE_QUOTES;
    enum qs_scheme scheme = QS_PLAIN;
    size_t at = 1;
    for (; at < text.size && (spans_lines || text.data[at] != '\n'); at++) {
        if (text.data[at] != quote && text.data[at] != '\\')
            continue;
        const char next = qs_byte_at(text, at + 1);
        if (text.data[at] == '\\') {
            if (scheme != doubled && (next == quote || next == '\\'))
                at++;
            scheme = scheme != doubled && next == quote ? QS_BACKSLASHES : scheme;
        } else if (next == quote && scheme != QS_BACKSLASHES) {
            scheme = doubled;
            at++;
        } else if (quote == '"' || !qs_is_alphanumeric(text.data[at - 1]) || !qs_is_alphanumeric(next)) {
            return (struct qs_quoted){
                {text.data + 1, at - 1}, text.data + at + 1, scheme ? scheme : QS_BACKSLASHES};
        }
    }
    const struct qs_span rest =
        at < text.size ? qs_record_before(text.data + 1, text.data + at, '\n') : qs_skip(text, 1);
    return (struct qs_quoted){rest, NULL, scheme ? scheme : QS_BACKSLASHES};
}

/* The same for JSON's own strings, and faster. */
QS_INLINE struct qs_quoted read_string(struct json *json, const char *at)
{
    enum qs_scheme scheme = QS_PLAIN;
    const char *mark = qs_next_member(&json->cursor, at + 1);
    for (; QS_RARELY(mark < json->end && *mark == '\\'); scheme = QS_BACKSLASHES)
        mark = qs_next_member(&json->cursor, mark + 1 + (mark + 1 < json->end && mark[1] != '\n'));
    if (QS_RARELY(mark == json->end || *mark != '"'))
        return (struct qs_quoted){qs_record_before(at + 1, mark, mark < json->end ? '\n' : '\0'), NULL,
                                  scheme};
    return (struct qs_quoted){qs_between(at + 1, mark), mark + 1, scheme};
}

QS_INLINE const char *skip_space(const char *at, const char *end)
{
    while (at < end && (uint8_t)*at <= ' ') {
        const uint64_t others = qs_load_word(at + 1) ^ 0x2020202020202020;
        at += 1 + qs_min(qs_trailing_zeros(others) / 8, (size_t)(end - at - 1));
    }
    return at;
}

/* The size of the :, = or => that `text` starts with, or 0. */
QS_INLINE size_t separator_size(struct qs_span text)
{
    const char next = qs_byte_at(text, 1);
    if (qs_byte_at(text, 0) == ':')
        return next != ':' && !(next == '/' && qs_byte_at(text, 2) == '/');
    return qs_byte_at(text, 0) == '=' && next != '=' ? 1 + (next == '>') : 0;
}

/* Reads `name:`, `name=`, Ruby's `:name =>` or PHP's `[name] =>`, and returns its size, or 0. */
static size_t bare_name_size(struct qs_span text, struct qs_span *name)
{
    text.size = qs_min(text.size, LONGEST_NAME);
    const size_t start = qs_byte_at(text, 0) == ':' || qs_byte_at(text, 0) == '[';
    const bool is_php = qs_byte_at(text, 0) == '[';
    size_t end = start;
    while (end < text.size &&
           (is_php ? !qs_holds_byte(QS_LITERAL("[]\"',\n"), text.data[end])
                   : qs_is_name_byte(text.data[end]) && text.data[end] != '[' && text.data[end] != ']'))
        end++;
    *name = qs_skip(qs_first(text, end), start);
    const struct qs_span rest = qs_skip_blanks(qs_skip(text, qs_min(end + is_php, text.size)));
    const size_t separator = separator_size(rest);
    if (name->size == 0 || separator <= start || (!start && qs_is_digit(text.data[0])))
        return 0;
    name->size = qs_find_byte(*name, ':'); /* PHP adds :protected */
    return (size_t)(rest.data - text.data) + separator;
}

/* The size of the b or r before a quote. */
static size_t prefix_size(struct qs_span text)
{
    return qs_is_quote(qs_byte_at(text, 1)) && qs_holds_byte(QS_LITERAL("bru"), text.data[0]);
}

bool qs_starts_container(struct qs_span text)
{
    struct qs_span name;
    const char opener = qs_byte_at(text, 0);
    if ((opener | 0x20) != '{' && opener != '(')
        return false;
    const struct qs_span inside =
        qs_rest(text, skip_space(text.data + 1, text.data + qs_min(text.size, LONGEST_NAME)));
    const char first = qs_byte_at(inside, 0);
    if (qs_is_quote(first) || prefix_size(inside) || (inside.size == 0 && opener != '('))
        return true;
    if (opener == '{' || (opener == '(' && first == '['))
        return bare_name_size(inside, &name) > 0;
    /* Not [[a wiki's link]] or [(a remark)]. */
    return first == '{' || ((first == '[' || first == '(') &&
                            (qs_is_quote(qs_byte_at(inside, 1)) || prefix_size(qs_skip(inside, 1)) ||
                             qs_is_digit(qs_byte_at(inside, 1)) || (qs_byte_at(inside, 1) | 0x20) == '{' ||
                             (uint8_t)qs_byte_at(inside, 1) <= ' '));
}

/* The size of what names a container's type before its bracket, as in map[, &User{, Some( and Array (. */
static size_t type_size(struct qs_span text)
{
    size_t size = qs_starts_with(text, QS_LITERAL("&"));
    while (size < qs_min(text.size, LONGEST_NAME) &&
           (qs_is_alphanumeric(text.data[size]) || text.data[size] == '.'))
        size++;
    const struct qs_span type = qs_first(text, size);
    if (qs_equal(type, QS_LITERAL("Array")) || qs_starts_with(qs_skip(text, size), QS_LITERAL(" Object"))) {
        const char *open = skip_space(
            qs_end(type) + (type.data[0] == 'A' && size == 5 ? 0 : strlen(" Object")), qs_end(text));
        return open < qs_end(text) && *open == '(' ? (size_t)(open - text.data) : 0;
    }
    const bool is_map = qs_equal(type, QS_LITERAL("map")) && qs_byte_at(text, size) == '[';
    return is_map || qs_starts_container(qs_skip(text, size)) ? size : 0;
}

static bool is_closer(char byte)
{
    return (byte | 0x20) == '}' || byte == ')';
}

/* The size of the number or constant that `text` starts with, if nothing else follows before the next field.
 */
QS_INLINE size_t scalar_size(struct qs_span text)
{
    size_t size = 0;
    const bool is_number =
        qs_is_digit(text.data[0]) || (text.data[0] == '-' && qs_is_digit(qs_byte_at(text, 1)));
    while (size < text.size &&
           (is_number ? qs_is_digit(text.data[size]) || qs_holds_byte(QS_LITERAL("-+.eE"), text.data[size])
                      : qs_is_letter(text.data[size])))
        size++;
    const char next = qs_byte_at(qs_skip_blanks(qs_skip(text, size)), 0);
    return (next == ',' || is_closer(next) || (uint8_t)next < ' ') &&
                   (is_number || qs_is_one_of(qs_first(text, size), "true false null none nil "))
               ? size
               : 0;
}

/* Whether the comma or blank that `text` starts with comes before the next field. In an object that has a
 * name. */
static bool precedes_field(struct qs_span text, bool is_in_object)
{
    struct qs_span name;
    const struct qs_span next = qs_skip_blanks(qs_skip(text, 1));
    const size_t size = bare_name_size(next, &name);
    if (text.data[0] == ' ')
        return size > 0 && next.data[size - 1] != '=';
    return size > 0 || next.size == 0 || qs_holds_byte(QS_LITERAL("\"'{[]})\r\n"), next.data[0]) ||
           (!is_in_object && text.data[1] == ' ');
}

/* A value with no quotes goes on to the next field. A string or a container in it is a field of its own. */
static const char *bare_value_end(struct qs_span text, bool is_in_object, char closer)
{
    size_t open = 0;
    size_t at = 0;
    for (; at < text.size && text.data[at] != '\n'; at++) {
        const char byte = text.data[at];
        const bool starts_word = at > 0 && !qs_is_alphanumeric(text.data[at - 1]) && text.data[at - 1] != '$';
        if (starts_word && (qs_is_quote(byte) || qs_starts_container(qs_skip(text, at)))) {
            unsigned flags;
            const struct qs_span name = qs_name_of_value(text.data + 1, text.data + at, &flags);
            return name.size > 0 ? name.data : text.data + at;
        }
        if (byte == ' ' && text.data[at - 1] != ' ' && precedes_field(qs_skip(text, at), is_in_object))
            break;
        if (open == 0 && ((byte == ',' && precedes_field(qs_skip(text, at), is_in_object)) ||
                          (byte == closer && !qs_is_alphanumeric(qs_byte_at(text, at + 1)))))
            break;
        open += (size_t)((byte | 0x20) == '{' || byte == '(') - (size_t)(open > 0 && is_closer(byte));
    }
    return text.data + at + (at == 0);
}

static const char *read_members(struct json *json, const char *at, char closer, bool is_object, bool folds);

static const char *read_container(struct json *json, const char *at, struct member member, bool has_names)
{
    const char closer = (char)(*at == '(' ? ')' : *at + 2);
    struct qs_span name;
    const struct qs_span inside = qs_between(*at == '(' ? skip_space(at + 1, json->end) : json->end, json->end);
    has_names |= qs_byte_at(inside, 0) == '[' && bare_name_size(inside, &name) > 0;
    const enum qs_field_kind kind = *at == '{' || has_names ? QS_OBJECT_FIELD
                                    : *at == '['            ? QS_ARRAY_FIELD
                                                            : QS_TUPLE_FIELD;
    if (QS_RARELY(json->depth == QS_MAX_DEPTH)) {
        json->reader->is_too_deep = json->is_broken = true;
        return at;
    }
    const uint32_t container =
        qs_add_field(json->reader, kind, member.name, qs_between(at, at), QS_PLAIN, member.flags);
    json->depth++;
    at = read_members(json, at + 1, closer, kind == QS_OBJECT_FIELD, true);
    json->depth--;
    qs_close_field(json->reader, container, at);
    return at;
}

/* A letter right after a string shows that the text was cut inside it, and that the quote opens another. */
QS_INLINE const char *add_string(struct json *json, struct qs_quoted string, struct member member)
{
    qs_add_field(json->reader, QS_STRING_FIELD, member.name, string.text, string.scheme,
                 member.flags | QS_IS_QUOTED);
    if (QS_RARELY(!string.end || (string.end < json->end && qs_is_alphanumeric(*string.end)))) {
        json->is_broken = true;
        return qs_end(string.text);
    }
    return string.end;
}

/* What JSON itself does not have. */
QS_OUTLINE const char *read_other_value(struct json *json, const char *at, struct member member, char closer,
                                        bool is_in_object)
{
    const struct qs_span text = qs_between(at, json->end);
    const size_t prefix = prefix_size(text);
    if (prefix || *at == '\'')
        return add_string(json, qs_read_quoted(qs_skip(text, prefix), false), member);
    const size_t type = type_size(text);
    if (type > 0 || *at == '(')
        return read_container(json, at + type, member,
                              type > 0 && at[type] == '[');
    const char *end = bare_value_end(text, is_in_object, closer);
    struct qs_span value = qs_between(at, end);
    while (value.size > 1 && (uint8_t)qs_end(value)[-1] <= ' ')
        value.size--;
    qs_add_field(json->reader, QS_STRING_FIELD, member.name, value, QS_PLAIN, member.flags);
    return end;
}

QS_INLINE const char *read_value(struct json *json, const char *at, struct member member, char closer,
                                 bool is_in_object)
{
    if (*at == '"')
        return add_string(json, read_string(json, at), member);
    /* PHP's values have no quotes, so any byte may start one. */
    if ((*at | 0x20) == '{' && !(closer == ')' && is_in_object))
        return read_container(json, at, member, false);
    const size_t size = scalar_size(qs_between(at, json->end));
    if (size == 0)
        return read_other_value(json, at, member, closer, is_in_object);
    qs_add_field(json->reader, QS_SCALAR_FIELD, member.name, (struct qs_span){at, size}, QS_PLAIN,
                 member.flags);
    return at + size;
}

/* Reads what may be a name. Returns where its value starts, or where the value that it turned out to be
 * ended. */
QS_INLINE const char *read_name_or_value(struct json *json, const char *at, struct member *member,
                                         char closer, bool is_object)
{
    if (qs_is_quote(*at)) {
        const struct qs_quoted string =
            *at == '"' ? read_string(json, at) : qs_read_quoted(qs_between(at, json->end), false);
        const char *after = string.end ? skip_space(string.end, json->end) : json->end;
        const size_t separator =
            after < json->end && *after == ':' ? 1 : separator_size(qs_between(after, json->end));
        if (separator == 0)
            return add_string(json, string, *member);
        *member = (struct member){string.text, QS_HAS_QUOTED_NAME};
        return after + separator;
    }
    struct qs_span name;
    const size_t size = qs_is_digit(*at) || *at == '{' ? 0 : bare_name_size(qs_between(at, json->end), &name);
    if (size == 0)
        return read_value(json, at, *member, closer, is_object);
    *member = (struct member){name, 0};
    return at + size;
}

/* Reads up to `closer`, and returns what follows it. A name holds until the next comma or name. */
static const char *read_members(struct json *json, const char *at, char closer, bool is_object, bool folds)
{
    struct qs_fold fold = {at, json->reader->count};
    struct member member = {QS_NO_NAME, 0};
    while (!json->is_broken && (at = skip_space(at, json->end)) < json->end) {
        if (*at == ',') {
            if (folds)
                qs_fold_fields(json->reader, &fold, QS_MEMBERS_FIELD, at);
            member = (struct member){QS_NO_NAME, 0};
            at++;
        } else if (is_closer(*at)) {
            if (closer)
                return at + 1;
            at++;
        } else {
            const char *const name = member.name.data;
            at = read_name_or_value(json, at, &member, closer, is_object);
            if (member.name.data == name || (at = skip_space(at, json->end)) == json->end)
                continue;
            struct qs_span next;
            if (*at == '"' || (*at != ',' && !is_closer(*at) &&
                               (*at != '[' || !bare_name_size(qs_between(at, json->end), &next))))
                at = read_value(json, at, member, closer, is_object);
            member.flags = 0;
        }
    }
    return at;
}

static struct json start_json(struct qs_field_reader *reader, struct qs_span text)
{
    return (struct json){reader, qs_end(text), qs_cursor_in(reader->rules.kernels, text, &string_marks), 0,
                         false};
}

const char *qs_read_json_value(struct qs_field_reader *reader, struct qs_span name, unsigned flags,
                               struct qs_span text)
{
    struct json json = start_json(reader, text);
    const char *end = read_value(&json, text.data, (struct member){name, flags}, '}', true);
    return reader->is_too_deep ? json.end : end;
}

void qs_read_json_members(struct qs_field_reader *reader, struct qs_span text)
{
    struct json json = start_json(reader, text);
    const char *end = read_members(&json, text.data, '\0', true, false);
    qs_add_prose(reader, qs_rest(text, reader->is_too_deep ? json.end : end), QS_PLAIN);
}
