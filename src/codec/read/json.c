/* JSON, and the dumps that differ from it only in their quotes and separators:
 *
 *     {'a': b'1', 'b': ('x', 2)}    {:a => "1"}    { a: '1' }    {A:1 B:map[c:[d]]}    Array ( [a] => 1 )
 *
 * It checks nothing: commas may be missing, and any closing bracket closes the last container. */
#include "codec/read/formats.h"

enum { LONGEST_NAME = 128, FIRST_STEP = 512, LARGEST_STEP = 2048 };

static const uint32_t no_marks = UINT32_MAX;

struct json {
    struct qs_field_reader *reader;
    const char *end;
    unsigned depth;
    bool is_broken;
    bool has_go_map;      /* its lists hold bare text, in which an = starts no value */
    const char *next_hit; /* nothing is folded before this */
    /* The bytes that matter in a string, listed for a part of the text at a time. UINT32_MAX ends the list.
     */
    struct qs_span listed;
    const uint32_t *next_mark;
    uint32_t *marks;
};

/* The name that the next value gets. */
struct member {
    struct qs_span name;
    unsigned flags;
};

struct qs_quoted qs_read_quoted(struct qs_span text, bool spans_lines)
{
    const char quote = text.data[0];
    const enum qs_scheme doubled = quote == '"' ? QS_CSV_QUOTES : QS_SINGLE_QUOTES;
    enum qs_scheme scheme = QS_BACKSLASHES;
    bool has_escaped_quote = false;
    size_t at = 1;
    for (; at < text.size && (spans_lines || text.data[at] != '\n'); at++) {
        if (text.data[at] != quote && (text.data[at] != '\\' || scheme == doubled))
            continue;
        const char next = qs_byte_at(text, at + 1);
        if (text.data[at] == '\\') {
            at += next == quote || next == '\\';
            has_escaped_quote |= next == quote;
        } else if (next == quote && !has_escaped_quote) {
            scheme = doubled;
            at++;
        } else if (!qs_is_apostrophe(text, at)) {
            return (struct qs_quoted){{text.data + 1, at - 1}, text.data + at + 1, scheme};
        }
    }
    const struct qs_span rest =
        at < text.size ? qs_record_before(text.data + 1, text.data + at, '\n') : qs_skip(text, 1);
    return (struct qs_quoted){rest, NULL, scheme};
}

/* Lists the marks from `at` on. Returns false at the end of the text. */
QS_OUTLINE bool list_marks(struct json *json, const char *at)
{
    at = at > qs_end(json->listed) ? at : qs_end(json->listed);
    if (at >= json->end)
        return false;
    json->listed = (struct qs_span){
        at, qs_min(json->listed.size > 0 ? LARGEST_STEP : FIRST_STEP, (size_t)(json->end - at))};
    json->marks[json->reader->rules.kernels->list_string_marks(json->listed, json->marks)] = UINT32_MAX;
    json->next_mark = json->marks;
    return true;
}

/* The first mark from `at` on, or the end of the text. */
QS_INLINE const char *next_mark(struct json *json, const char *at)
{
    for (;;) {
        const uint32_t offset = *json->next_mark;
        if (QS_RARELY(offset == UINT32_MAX)) {
            if (!list_marks(json, at))
                return json->end;
            continue;
        }
        json->next_mark++;
        if (json->listed.data + offset >= at)
            return json->listed.data + offset;
    }
}

/* The same as qs_read_quoted for JSON's own strings, and faster. */
QS_INLINE struct qs_quoted read_string(struct json *json, const char *at)
{
    enum qs_scheme scheme = QS_PLAIN;
    const char *mark = next_mark(json, at + 1);
    for (; QS_RARELY(mark < json->end && *mark == '\\'); scheme = QS_BACKSLASHES)
        mark = next_mark(json, mark + 1 + (mark[1] != '\n'));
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
    return qs_is_quote(qs_byte_at(text, 1)) && qs_is_string_prefix(text.data[0]);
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
            const struct qs_span name = qs_name_of_value(text.data, text.data + at, &flags);
            return name.size > 0 && name.data > text.data ? name.data : text.data + at;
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

static const char *read_members(struct json *json, const char *at, char closer, bool is_object);

/* `at` starts an object in an array. Passes over it and the next ones, if they come before the next hit. */
QS_OUTLINE const char *fold_to_hit(struct json *json, const char *at)
{
    struct qs_field_reader *reader = json->reader;
    const size_t offset = qs_min(qs_next_hit(&reader->hits, at), (size_t)(json->end - reader->hits.text));
    json->next_hit = reader->hits.text + offset;
    const struct qs_span passed = {
        at, reader->rules.kernels->pass_containers(qs_between(at, json->next_hit), &reader->json_bytes)};
    if (passed.size > 0) {
        qs_add_field(reader, QS_MEMBERS_FIELD, QS_NO_NAME, passed, QS_PLAIN, 0);
        json->next_hit = at;
        if (qs_end(passed) > qs_end(json->listed))
            json->next_mark = &no_marks;
    }
    return qs_end(passed);
}

static const char *read_container(struct json *json, const char *at, struct member member, bool has_names)
{
    const char closer = (char)(*at == '(' ? ')' : *at + 2);
    json->has_go_map |= has_names;
    struct qs_span name;
    const struct qs_span inside =
        qs_between(*at == '(' ? skip_space(at + 1, json->end) : json->end, json->end);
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
    at = read_members(json, at + 1, closer, kind == QS_OBJECT_FIELD);
    json->depth--;
    qs_close_field(json->reader, container, at);
    return at;
}

/* A letter right after a string shows that the text was cut inside it, and that the quote opens another. */
QS_INLINE const char *add_string(struct json *json, struct qs_quoted string, struct member member)
{
    const size_t join = string.end ? qs_join_size(qs_between(string.end, json->end)) : 0;
    qs_add_field(json->reader, QS_STRING_FIELD, member.name, string.text, string.scheme,
                 member.flags | QS_IS_QUOTED | (join ? QS_IS_JOINED : 0));
    if (QS_RARELY(!string.end || (string.end < json->end && qs_is_alphanumeric(*string.end)))) {
        json->is_broken = true;
        return qs_end(string.text);
    }
    return string.end + join;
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
        return read_container(json, at + type, member, type > 0 && at[type] == '[');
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
    const size_t size = qs_is_digit(*at) || *at == '{' || (json->has_go_map && !is_object)
                            ? 0
                            : bare_name_size(qs_between(at, json->end), &name);
    if (size == 0)
        return read_value(json, at, *member, closer, is_object);
    *member = (struct member){name, 0};
    return at + size;
}

/* Fills in the string, the plain number or the constant at `value`, and returns its end. `*mark` is the first
 * from there on, and is moved past it. Returns `value` if it is anything else. */
QS_INLINE const char *read_plain_value(const struct json *json, const char *value, const uint32_t **mark,
                                       struct qs_field *field)
{
    const char *const text = json->listed.data;
    const uint32_t *next = *mark;
    field->scheme = QS_PLAIN;
    if (*value != '"' || *next == UINT32_MAX) {
        const char *end = value;
        if (qs_is_digit(*value))
            while (end < json->end && (qs_is_digit(*end) || *end == '.'))
                end++;
        else
            end += memcmp(value, "false", 5) == 0
                       ? 5
                       : 4 * (memcmp(value, "true", 4) == 0 || memcmp(value, "null", 4) == 0);
        field->value = qs_between(value, end);
        field->kind = QS_SCALAR_FIELD;
        field->flags = QS_HAS_QUOTED_NAME;
        return end;
    }
    for (next++; QS_RARELY(*next != UINT32_MAX && text[*next] == '\\'); field->scheme = QS_BACKSLASHES)
        next += next[1] == *next + 1 && text[next[1]] != '\n' ? 2 : 1;
    if (*next == UINT32_MAX || text[*next] != '"')
        return value;
    field->value = qs_between(value + 1, text + *next);
    field->kind = QS_STRING_FIELD;
    field->flags = QS_HAS_QUOTED_NAME | QS_IS_QUOTED;
    *mark = next + 1;
    return text + *next + 1;
}

/* Reads a run of "name":"string" and "name":scalar, each with a comma after it. Most of JSON is that. It
 * stops at the first member that is anything else, or that has an escape in its name. */
QS_INLINE const char *read_plain_members(struct json *json, const char *at)
{
    enum { MOST = 64 };
    struct qs_field_reader *reader = json->reader;
    if (QS_RARELY((reader->count + MOST + 1) * sizeof *reader->fields >= reader->storage.capacity) &&
        !qs_grow_fields(reader, MOST))
        return at;
    const char *const text = json->listed.data;
    const uint32_t *mark = json->next_mark;
    struct qs_field *field = reader->fields + reader->count;
    uint32_t count = reader->count;
    for (const uint32_t last = count + MOST; count < last; field++) {
        while (QS_RARELY(*mark < (size_t)(at - text)))
            mark++;
        if (*mark != (size_t)(at - text) || *at != '"' || mark[1] == UINT32_MAX ||
            memcmp(text + mark[1], "\":", 2) != 0)
            break;
        const char *value = text + mark[1] + 2;
        value += *value == ' ';
        const uint32_t *after = mark + 2;
        const char *const end = read_plain_value(json, value, &after, field);
        if (end == value || end >= json->end || (*end != ',' && *end != '}' && *end != '\n'))
            break;
        field->name = qs_between(at + 1, text + mark[1]);
        field->end = ++count;
        mark = after;
        at = *end == ',' ? skip_space(end + 1, json->end) : end;
    }
    reader->count = count;
    json->next_mark = mark;
    return at;
}

/* Reads a value, with its name if it has one. */
QS_INLINE const char *read_member(struct json *json, const char *at, struct member *member, char closer,
                                  bool is_object)
{
    const char *const name = member->name.data;
    at = read_name_or_value(json, at, member, closer, is_object);
    if (member->name.data == name || (at = skip_space(at, json->end)) == json->end)
        return at;
    struct qs_span next;
    if (*at == '"' ||
        (*at != ',' && !is_closer(*at) && (*at != '[' || !bare_name_size(qs_between(at, json->end), &next))))
        at = read_value(json, at, *member, closer, is_object);
    member->flags = 0;
    return at;
}

/* Of the container that was added last. A list that is a query, a secret, or an entry's own fields, is needed
 * whole. */
static bool may_skip_elements(struct qs_field_reader *reader, char closer)
{
    if (closer != ']' || !reader->hits.text || reader->count == 0)
        return false;
    const struct qs_span name = reader->fields[reader->count - 1].name;
    const enum qs_role role = qs_role_of(reader, name);
    return role != QS_ROLE_QUERY && role != QS_ROLE_ATTRIBUTES &&
           !qs_names_secret(&reader->rules, name, false);
}

/* Reads up to `closer`, and returns what follows it. A name holds until the next comma or name. With no
 * closer, these are members that were folded, so they are not folded again. */
static const char *read_members(struct json *json, const char *at, char closer, bool is_object)
{
    struct qs_field_reader *reader = json->reader;
    struct qs_fold fold = {at, reader->count};
    struct member member = {QS_NO_NAME, 0};
    const bool may_skip = may_skip_elements(reader, closer);
    while (!json->is_broken && (at = skip_space(at, json->end)) < json->end) {
        const char *const start = at;
        if (*at == '"' && is_object && member.name.size == 0)
            at = read_plain_members(json, at);
        else if (*at == '{' && may_skip && at >= json->next_hit && member.name.size == 0)
            at = fold_to_hit(json, at);
        if (at == json->end)
            break;
        if (closer && (*at == ',' || (at > start && *at == '"')))
            qs_fold_fields(reader, &fold, QS_MEMBERS_FIELD, at);
        if (closer && is_closer(*at))
            return at + 1;
        if (*at == ',')
            member = (struct member){QS_NO_NAME, 0};
        if (*at == ',' || is_closer(*at))
            at++;
        else if (at == start)
            at = read_member(json, at, &member, closer, is_object);
    }
    return at;
}

static struct json start_json(struct qs_field_reader *reader, struct qs_span text, uint32_t *marks)
{
    struct json json = {reader, qs_end(text), .next_hit = text.data, .listed = qs_first(text, 0),
                        .next_mark = &no_marks};
    json.marks = marks;
    list_marks(&json, text.data);
    return json;
}

const char *qs_read_json_value(struct qs_field_reader *reader, struct qs_span name, unsigned flags,
                               struct qs_span text)
{
    uint32_t marks[LARGEST_STEP + QS_PADDING];
    struct json json = start_json(reader, text, marks);
    const char *end = read_value(&json, text.data, (struct member){name, flags}, '}', true);
    return reader->is_too_deep ? json.end : end;
}

void qs_read_json_members(struct qs_field_reader *reader, struct qs_span text)
{
    uint32_t marks[LARGEST_STEP + QS_PADDING];
    struct json json = start_json(reader, text, marks);
    const char *end = read_members(&json, text.data, '\0', true);
    qs_add_prose(reader, qs_rest(text, reader->is_too_deep ? json.end : end), QS_PLAIN);
}
