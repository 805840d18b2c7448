/* The tags of HTML and XML, and the links of Markdown. */
#include "codec/read/formats.h"

enum { LONGEST_NAMING_TAG = 256 };

static bool is_space(char byte)
{
    return (uint8_t)byte <= ' ';
}

static struct qs_span skip_space(struct qs_span text)
{
    while (text.size > 0 && is_space(text.data[0]))
        text = qs_skip(text, 1);
    return text;
}

/* A name and then a blank or a >, so not <https://a.example> or <ann@a.example>. */
struct qs_span qs_tag_name(struct qs_span text)
{
    size_t size = qs_byte_at(text, 1) == '/' ? 2 : 1;
    if (qs_byte_at(text, 0) != '<' || !qs_is_letter(qs_byte_at(text, size)))
        return qs_first(text, 0);
    while (size < text.size &&
           (qs_is_alphanumeric(text.data[size]) || qs_holds_byte(QS_LITERAL(":_-."), text.data[size])))
        size++;
    const char next = qs_byte_at(text, size);
    const bool is_tag = is_space(next) || next == '>' || (next == '/' && qs_byte_at(text, size + 1) == '>');
    return (struct qs_span){text.data + 1, is_tag ? size - 1 : 0};
}

struct qs_span qs_local_name(struct qs_span name)
{
    return qs_name_before(name.data, qs_end(name));
}

static bool closes(struct qs_span text, struct qs_span name)
{
    return qs_starts_with(text, QS_LITERAL("</")) && qs_starts_with(qs_skip(text, 2), name) &&
           qs_tag_name(text).size == name.size + 1;
}

size_t qs_find_closing_tag(struct qs_span text, struct qs_span name)
{
    for (size_t at = 1; at < text.size && (at += qs_find_byte(qs_skip(text, at), '/')) < text.size; at++)
        if (closes(qs_skip(text, at - 1), name))
            return at - 1;
    return text.size;
}

/* The value of the name or key attribute of the tag that `text` is in. */
static struct qs_span naming_attribute(struct qs_span text)
{
    text.size = qs_find_byte(qs_first(text, qs_min(text.size, LONGEST_NAMING_TAG)), '>');
    for (size_t at = 1; at < text.size && (at += qs_find_byte(qs_skip(text, at), '=')) < text.size; at++) {
        const struct qs_span value = qs_skip(text, qs_min(at + 2, text.size));
        if (qs_is_quote(value.data[-1]) && qs_is_one_of(qs_local_name(qs_first(text, at)), "name key "))
            return qs_first(value, qs_find_byte(value, value.data[-1]));
    }
    return qs_first(text, 0);
}

struct qs_secret_element qs_secret_element_at(const struct qs_read_rules *rules, struct qs_span text)
{
    struct qs_secret_element element = {qs_tag_name(text), qs_first(text, 0)};
    if (element.tag.size == 0 || element.tag.data[0] == '/')
        return element;
    const struct qs_span tag = element.tag;
    struct qs_span name =
        qs_holds_byte(tag, ':') && !qs_names_secret(rules, tag, false) ? qs_local_name(tag) : tag;
    struct qs_span rest = qs_rest(text, qs_end(tag));
    if (qs_byte_at(rest, 0) != '>' && !qs_names_secret(rules, name, false) &&
        qs_is_one_of(name, "entry param parameter prop property setting string textarea variable ")) {
        name = naming_attribute(rest);
    } else if (qs_byte_at(rest, 0) == '>' && qs_names_other_value(name)) {
        name = qs_skip(qs_first(rest, qs_min(rest.size, LONGEST_NAMING_TAG)), 1);
        name.size = qs_find_byte(name, '<');
        if (!closes(qs_rest(text, qs_end(name)), tag))
            return element;
        rest = qs_rest(text, qs_end(name) + strlen("</") + tag.size);
        rest = skip_space(qs_skip(rest, qs_starts_with(rest, QS_LITERAL(">"))));
        element.tag = qs_tag_name(rest);
        if (rest.size > 0 && (qs_byte_at(element.tag, 0) == '/' ||
                              !qs_is_one_of(qs_local_name(element.tag), "value param-value string data ")))
            return element;
    }
    element.name = qs_names_secret(rules, name, false) ? name : element.name;
    return element;
}

static size_t attribute_name_size(struct qs_span text)
{
    size_t size = 0;
    while (size < text.size &&
           (qs_is_key_byte(text.data[size]) || qs_holds_byte(QS_LITERAL(":@#()*"), text.data[size])))
        size++;
    return size;
}

/* Adds the attribute that `text` starts with, and returns what follows it. */
static struct qs_span read_attribute(struct qs_field_reader *reader, struct qs_span text, struct qs_span name)
{
    text = skip_space(qs_skip(text, name.size));
    if (qs_byte_at(text, 0) != '=')
        return text;
    text = skip_space(qs_skip(text, 1));
    const bool is_quoted = qs_is_quote(qs_byte_at(text, 0));
    struct qs_span value = qs_skip(text, is_quoted);
    size_t size = is_quoted ? reader->rules.kernels->find_byte(value, text.data[0]) : 0;
    while (!is_quoted && size < value.size && !is_space(value.data[size]) && value.data[size] != '>')
        size++;
    if (qs_starts_with(value, QS_LITERAL("\\\"")) &&
        !is_quoted) /* the tag is inside a string that was not decoded */
        return qs_rest(text, name.data);
    qs_add_field(reader, QS_STRING_FIELD, qs_local_name(name), qs_trim(qs_first(value, size)), QS_ENTITIES,
                 is_quoted ? QS_IS_QUOTED : 0);
    return qs_skip(value, qs_min(size + is_quoted, value.size));
}

/* Returns what follows the last attribute: the end of the tag, unless that is broken. */
static struct qs_span read_attributes(struct qs_field_reader *reader, struct qs_span tag, struct qs_span name)
{
    struct qs_span rest = skip_space(qs_rest(tag, qs_end(name)));
    size_t size = attribute_name_size(rest);
    if (size == 0)
        return rest;
    const uint32_t container = qs_add_field(reader, QS_TAG_FIELD, QS_NO_NAME, tag, QS_PLAIN, 0);
    /* A word before a colon is prose, as in "a <b and token: S". */
    for (; size > 0 && rest.data[size - 1] != ':' && reader->count - container < QS_FOLDED_FIELDS;
         size = attribute_name_size(rest)) {
        const char *const start = rest.data;
        rest = skip_space(read_attribute(reader, rest, qs_first(rest, size)));
        if (rest.data == start)
            break;
    }
    qs_close_field(reader, container, rest.data);
    return rest;
}

static bool is_secret(const struct qs_markup_scan *scan, struct qs_span tag)
{
    return scan->secret.tag.data == tag.data;
}

/* The text of a script has no tags and no entities. A secret element may have other elements in it. */
static const char *read_element(struct qs_field_reader *reader, struct qs_markup_scan *scan,
                                struct qs_span text, struct qs_span name)
{
    const bool is_script = name.size >= 5 && qs_is_one_of(name, "script style ");
    if (!is_script && (scan->lacks_closing_tag || !is_secret(scan, name)))
        return NULL;
    const struct qs_span inside = qs_first(text, qs_find_closing_tag(text, name));
    scan->lacks_closing_tag |= inside.size == text.size;
    if (!is_script && (inside.size == text.size || !qs_holds_byte(inside, '<')))
        return NULL;
    if (is_script)
        qs_add_field(reader, QS_LINES_FIELD, QS_NO_NAME, inside, QS_PLAIN, 0);
    else if (qs_starts_with(inside, QS_LITERAL("<![CDATA[")) && qs_ends_with(inside, QS_LITERAL("]]>")) &&
             inside.size >= 12)
        qs_add_field(reader, QS_STRING_FIELD, scan->secret.name,
                     (struct qs_span){inside.data + 9, inside.size - 12}, QS_PLAIN, 0);
    else
        qs_add_field(reader, QS_PROSE_FIELD, scan->secret.name, inside, QS_PLAIN, 0);
    return qs_end(inside);
}

/* Makes one field, unread, of the tags before the one that the next hit is in or after. Returns their end. */
static const char *fold_to_hit(struct qs_field_reader *reader, struct qs_span text)
{
    const size_t hit = qs_next_hit(&reader->hits, text.data) - (size_t)(text.data - reader->hits.text);
    if (qs_min(hit, text.size) < QS_BLOCK || qs_tag_name(text).size == 0)
        return text.data;
    const char *end = text.data + reader->rules.kernels->pass_tags(qs_first(text, qs_min(hit, text.size)));
    do
        end = memrchr(text.data, '<', (size_t)(end - text.data));
    while (qs_tag_name(qs_rest(text, end)).size == 0);
    qs_add_prose(reader, qs_between(text.data, end), QS_PLAIN);
    return end;
}

static const char *read_tag(struct qs_field_reader *reader, struct qs_markup_scan *scan, struct qs_span text)
{
    const struct qs_span name = qs_tag_name(text);
    if (name.size == 0)
        return text.data;
    if (reader->rules.is_secret && !is_secret(scan, name)) {
        const struct qs_secret_element element = qs_secret_element_at(&reader->rules, text);
        scan->secret = element.name.size > 0 ? element : scan->secret;
    }
    struct qs_span rest = read_attributes(reader, text, name);
    const bool is_open = qs_byte_at(rest, 0) == '>' && name.data[0] != '/';
    rest = qs_skip(rest, qs_starts_with(rest, QS_LITERAL("/>")));
    if (qs_byte_at(rest, 0) != '>')
        return rest.data;
    rest = qs_skip(rest, 1);
    const char *end = is_open ? read_element(reader, scan, rest, name) : NULL;
    if (end)
        return end;

    /* Only another tag shows that the text up to it is markup too. */
    struct qs_span inside = qs_first(rest, reader->rules.kernels->find_byte(rest, '<'));
    const struct qs_span next = qs_skip(rest, inside.size);
    if (inside.size == 0 || qs_tag_name(next).size == 0)
        return rest.data;
    if (!is_open || !closes(next, name)) {
        qs_add_prose(reader, inside, QS_ENTITIES);
        return next.data;
    }
    for (inside = skip_space(inside); inside.size > 0 && is_space(qs_end(inside)[-1]);)
        inside.size--;
    /* A name such as p or td does not make a URL of a sentence. */
    const struct qs_span local = is_secret(scan, name) ? scan->secret.name : qs_local_name(name);
    const bool is_url = qs_names_url(qs_role_of(reader, local)) || qs_is_one_of(local, "loc ");
    qs_add_field(reader, is_url ? QS_STRING_FIELD : QS_LINES_FIELD, local, inside, QS_ENTITIES, 0);
    return next.data;
}

const char *qs_read_tag(struct qs_field_reader *reader, struct qs_markup_scan *scan, struct qs_span text)
{
    const bool awaits_secret = scan->secret.name.size > 0 && scan->secret.tag.data > text.data;
    return read_tag(reader, scan,
                    reader->hits.text && !awaits_secret ? qs_rest(text, fold_to_hit(reader, text)) : text);
}

/* The target runs to the bracket that closes the link, or to a title in quotes. */
const char *qs_read_link(struct qs_field_reader *reader, struct qs_markup_scan *scan, struct qs_span text)
{
    static const struct qs_sparse_set marks = {QS_MEMBER('('), QS_MEMBER(')'), QS_MEMBER('\\'),
                                               QS_MEMBER('\n'), QS_MEMBER('"')};
    const struct qs_span inside = qs_skip_blanks(qs_skip(text, 1));
    size_t at = 0;
    if (scan->lacks_link_end || qs_holds_byte(QS_LITERAL("<\"'"), qs_byte_at(inside, 0)))
        return text.data;
    for (size_t open = 0;
         (at += reader->rules.kernels->find_sparse(qs_skip(inside, at), &marks)) < inside.size; at++) {
        const char byte = inside.data[at];
        if (byte == '\n')
            break;
        if ((byte == ')' && open == 0) || (byte == '"' && inside.data[at - 1] == ' ')) {
            struct qs_span target = qs_trim(qs_first(inside, at));
            if (qs_ends_with(target, QS_LITERAL("'")))
                target.size = qs_find(target, QS_LITERAL(" '"));
            qs_add_field(reader, QS_STRING_FIELD, QS_FIELD_NAME("href"), target, QS_TEXT_ESCAPES, 0);
            return inside.data + at;
        }
        open += (size_t)(byte == '(') - (size_t)(byte == ')');
        at += byte == '\\' && at + 1 < inside.size;
    }
    scan->lacks_link_end = true;
    return text.data;
}
