/* A secret in prose, where nothing but its name shows that a value starts: token=S, X-Api-Key: S, --password
 * S, and the body of a PEM key. */
#include "codec/read/formats.h"

enum { LONGEST_NAME = 128, MOST_BLANKS = 32, LONGEST_PHRASE = 256 };

static const char *before_blanks(const char *floor, const char *at)
{
    for (size_t blanks = 0; at > floor && qs_is_blank(at[-1]) && blanks < MOST_BLANKS; blanks++)
        at--;
    return at;
}

struct qs_span qs_name_before(const char *floor, const char *at)
{
    floor = at - floor > LONGEST_NAME ? at - LONGEST_NAME : floor;
    const char *end = before_blanks(floor, at);
    if (end - floor >= 2 && end[-1] == ']' && qs_is_quote(end[-2])) /* as in env["TOKEN"] */
        end--;
    if (end > floor && qs_is_quote(end[-1])) {
        const char *open = memrchr(floor, end[-1], (size_t)(end - 1 - floor));
        return qs_between(open ? open + 1 : floor, end - 1);
    }
    const char *start = end;
    while (start > floor && qs_is_name_byte(start[-1]))
        start--;
    return qs_between(start, end);
}

static bool is_pair(const char *floor, struct qs_span name)
{
    return name.data > floor && qs_holds_byte(QS_LITERAL("?&#;"), name.data[-1]) && *qs_end(name) == '=';
}

bool qs_is_option_with_value(struct qs_span name)
{
    return qs_starts_with(name, QS_LITERAL("--")) && !qs_starts_with(name, QS_LITERAL("--no-")) &&
           !qs_ends_with(name, QS_LITERAL("-stdin"));
}

struct qs_span qs_name_of_value(const char *floor, const char *at, unsigned *flags)
{
    const char *end = before_blanks(floor, at);
    *flags = 0;
    if (end - floor >= 2 && end[-2] == '=' && end[-1] == '>')
        end--;
    if (end == floor || (end[-1] != '=' && end[-1] != ':')) {
        const struct qs_span option = end < at ? qs_name_before(floor, end) : qs_between(at, at);
        return qs_is_option_with_value(option) ? option : qs_between(at, at);
    }
    end--;
    if (end > floor && *end == '=' && qs_holds_byte(QS_LITERAL(":?"), end[-1]))
        end--;
    const struct qs_span name = qs_name_before(floor, end);
    *flags = is_pair(floor, name) ? QS_IS_PAIR : 0;
    const struct qs_span before = qs_between(floor, name.data);
    const bool is_cookie = qs_ends_with(before, QS_LITERAL("* Added cookie ")) ||
                           qs_ends_with(before, QS_LITERAL("* Replaced cookie ")); /* as curl says */
    return is_cookie && name.size > 0 ? (struct qs_span){name.data - strlen("cookie "), strlen("cookie")}
                                      : name;
}

size_t qs_auth_scheme_size(struct qs_span text)
{
    size_t size = 0;
    while (size < qs_min(text.size, 24) && text.data[size] != ' ')
        size++;
    if (qs_byte_at(text, size) != ' ' ||
        !qs_is_one_of(qs_first(text, size),
                      "bearer basic digest negotiate ntlm token oauth apikey dpop aws4-hmac-sha256 "))
        return 0;
    return text.size - qs_skip_blanks(qs_skip(text, size)).size;
}

/* As after the ; of a connection string, whose names may hold blanks. */
static bool starts_setting(struct qs_span text)
{
    size_t size = 0;
    while (size < qs_min(text.size, MOST_BLANKS) &&
           (qs_is_key_byte(text.data[size]) || text.data[size] == ' '))
        size++;
    return size > 0 && qs_byte_at(text, size) == '=';
}

static bool ends_word(struct qs_span rest, size_t open)
{
    const struct qs_span after = qs_skip(rest, 1);
    const char next = qs_byte_at(after, 0);
    switch (rest.data[0]) {
    case '&':
    case '?':
        return qs_key_and_eq_size(after) > 0;
    case ';':
        return open == 0 && ((uint8_t)next <= ' ' || starts_setting(after));
    case ',':
        return (uint8_t)next <= ' ';
    case '<':
        return qs_tag_name(rest).size > 0;
    case ')':
    case ']':
    case '}':
        return open == 0 && !qs_is_alphanumeric(next);
    case '"':
    case '\'':
    case '`':
    case '>':
        return !qs_is_alphanumeric(next);
    default:
        return (uint8_t)rest.data[0] <= ' ';
    }
}

/* A secret may hold anything, so a mark ends it only where more than the secret plainly follows. */
static size_t word_size(struct qs_span text)
{
    size_t at = qs_auth_scheme_size(text);
    for (size_t open = 0; at < text.size; at++) {
        const struct qs_span rest = qs_skip(text, at);
        const char byte = rest.data[0];
        if (qs_is_alphanumeric(byte))
            continue;
        const bool opens_string =
            qs_is_quote(byte) && at > 0 && qs_holds_byte(QS_LITERAL("(="), text.data[at - 1]);
        const char *end = opens_string
                              ? qs_read_quoted(qs_first(rest, qs_min(rest.size, LONGEST_PHRASE)), false).end
                              : NULL;
        if (end)
            at = (size_t)(end - text.data) - 1;
        else if (ends_word(rest, open))
            break;
        else if (byte == '\\' && qs_is_punctuation(qs_byte_at(rest, 1)))
            at++;
        else if (byte == '=')
            at += qs_auth_scheme_size(qs_skip(rest, 1));
        open += (size_t)((byte | 0x20) == '{' || byte == '(') -
                (size_t)(open > 0 && ((byte | 0x20) == '}' || byte == ')'));
    }
    return at;
}

static struct qs_span to_line_end(struct qs_span text)
{
    size_t size = 0;
    while (size < text.size && (uint8_t)text.data[size] >= ' ' && qs_tag_name(qs_skip(text, size)).size == 0)
        size++;
    return qs_trim(qs_first(text, size));
}

/* In a connection string, a value goes on to the ; even over blanks. */
static struct qs_span value_after_eq(struct qs_span text, bool follows_semicolon)
{
    const struct qs_span word = qs_first(text, word_size(text));
    if (qs_byte_at(text, word.size) != ' ')
        return word;
    const struct qs_span line = to_line_end(qs_first(text, qs_min(text.size, LONGEST_PHRASE)));
    const size_t end = qs_find_byte(line, ';');
    return end < line.size && end > word.size &&
                   !qs_holds_byte(qs_skip(qs_first(line, end), word.size), '=') &&
                   (follows_semicolon || starts_setting(qs_skip(line, end + 1)))
               ? qs_first(line, end)
               : word;
}

/* After "token: " a sentence may go on. Its words have no digits. */
static bool looks_like_credential(struct qs_span word)
{
    bool has_digit = false;
    for (size_t i = 0; i < word.size; i++)
        has_digit |= qs_is_digit(word.data[i]);
    return has_digit && word.size >= 6;
}

/* Such as arn:aws:secretsmanager:eu-west-1:123456789012:secret:NAME. */
static bool is_in_arn(struct qs_span before)
{
    const struct qs_span near = qs_skip(before, before.size - qs_min(before.size, LONGEST_NAME));
    const char *blank = memrchr(near.data, ' ', near.size);
    return qs_holds(qs_rest(near, blank ? blank : near.data), QS_LITERAL("arn:"));
}

bool qs_starts_pseudo_class(struct qs_span text)
{
    size_t size = 0;
    while (size < qs_min(text.size, MOST_BLANKS) &&
           (qs_is_alphanumeric(text.data[size]) || text.data[size] == '-'))
        size++;
    return qs_holds_byte(QS_LITERAL(" ({,>+~:."), qs_byte_at(text, size)) &&
           qs_is_one_of(
               qs_first(text, size),
               "hover focus focus-visible focus-within active visited link checked disabled "
               "enabled invalid valid empty not is has where before after first-child last-child nth-child ");
}

static struct qs_span value_after_colon(struct qs_span before, struct qs_span name, struct qs_span text)
{
    const char lead = (char)(before.size > 0 ? qs_end(before)[-1] : '\0');
    const struct qs_span word = qs_first(text, word_size(text));
    if (name.data[0] == '[' && !qs_holds_byte(name, ']')) { /* curl's [name: value] */
        const struct qs_span line = to_line_end(text);
        return qs_ends_with(line, QS_LITERAL("]")) ? qs_first(line, line.size - 1)
                                                   : qs_first(line, qs_find_byte(line, ']'));
    }
    if (lead == '\t' || lead == '\n' || qs_ends_with(before, QS_LITERAL(">> ")) ||
        qs_ends_with(before, QS_LITERAL("<< ")) ||
        (qs_ends_with(name, QS_LITERAL("ookie")) && qs_holds_byte(word, '=')))
        return to_line_end(text);
    const size_t scheme = qs_auth_scheme_size(text);
    const bool is_header = qs_starts_in_any_case(name, QS_LITERAL("x-")) ||
                           (scheme > 0 && (qs_is_upper(name.data[0]) || qs_is_upper(text.data[0])));
    const bool is_in_name = lead == '/' || (lead == ':' && is_in_arn(before));
    return qs_first(word,
                    is_header || word.size > LONGEST_PHRASE || (!is_in_name && looks_like_credential(word))
                        ? word.size
                        : 0);
}

struct qs_span qs_pem_label(struct qs_span text)
{
    if (!qs_starts_with(text, QS_LITERAL("-----BEGIN ")))
        return qs_first(text, 0);
    const struct qs_span label =
        qs_skip(qs_first(text, qs_min(text.size, LONGEST_NAME)), strlen("-----BEGIN "));
    const size_t size = qs_find(label, QS_LITERAL("-----"));
    return qs_first(label, size < label.size ? qs_find(qs_first(label, size), QS_LITERAL(" BLOCK")) : 0);
}

/* With no last line, the body ends at the first byte that is not base64. */
static const char *read_pem(struct qs_field_reader *reader, struct qs_span text, struct qs_span label)
{
    struct qs_span body = qs_rest(text, qs_end(label));
    body = qs_skip(body, qs_find(body, QS_LITERAL("-----")) + strlen("-----"));
    while (body.size > 0 && ((uint8_t)body.data[0] <= ' ' || qs_starts_with(body, QS_LITERAL("\\n"))))
        body = qs_skip(body, body.data[0] == '\\' ? 2 : 1);
    size_t size = qs_find(body, QS_LITERAL("-----"));
    if (!qs_starts_with(qs_skip(body, size), QS_LITERAL("-----END")) ||
        qs_holds_any(qs_first(body, size), QS_LITERAL("\"'<")))
        for (size = 0; size < body.size && (qs_is_alphanumeric(body.data[size]) ||
                                            qs_holds_byte(QS_LITERAL("+/=\r\n\\"), body.data[size]) ||
                                            (body.data[size] == ' ' && (uint8_t)body.data[size - 1] <= ' '));)
            size++;
    body.size = size;
    while (body.size > 0 && ((uint8_t)qs_end(body)[-1] <= ' ' || qs_end(body)[-1] == '\\' ||
                             qs_ends_with(body, QS_LITERAL("\\n"))))
        body.size -= qs_end(body)[-1] == 'n' ? 2 : 1;
    qs_add_field(reader, QS_STRING_FIELD, label, body, QS_PLAIN, 0);
    return qs_end(body);
}

static const char *add_value(struct qs_field_reader *reader, struct qs_span name, struct qs_span value,
                             unsigned flags)
{
    if (value.size > 0)
        qs_add_field(reader, QS_STRING_FIELD, name, value, QS_PLAIN, flags);
    return qs_end(value);
}

static bool starts_string(struct qs_span text)
{
    const size_t prefix = qs_is_string_prefix(qs_byte_at(text, 0)) || qs_byte_at(text, 0) == '\\';
    return qs_is_quote(qs_byte_at(text, prefix));
}

static const char *read_option(struct qs_field_reader *reader, struct qs_span text, const char *at)
{
    struct qs_span name = {at, 2};
    while (qs_end(name) < qs_end(text) && qs_is_key_byte(*qs_end(name)))
        name.size++;
    const struct qs_span label = qs_pem_label(qs_rest(text, name.size >= 10 ? qs_end(name) - 10 : at));
    if (qs_names_secret(&reader->rules, label, false))
        return read_pem(reader, text, label);
    const struct qs_span rest = qs_rest(text, qs_end(name));
    const struct qs_span value = qs_skip_blanks(rest);
    if (qs_byte_at(rest, 0) != ' ' || (at > text.data && qs_is_name_byte(at[-1])) ||
        !qs_is_option_with_value(name) || starts_string(value) ||
        qs_holds_byte(QS_LITERAL("-=:<\\"), qs_byte_at(value, 0)) ||
        !qs_names_secret(&reader->rules, name, false))
        return rest.data;
    return add_value(reader, name, qs_first(value, word_size(value)), 0);
}

const char *qs_read_assignment(struct qs_field_reader *reader, struct qs_span text, const char *at)
{
    struct qs_span after = qs_rest(text, at + 1);
    const char next = qs_byte_at(after, 0);
    if (*at == '-')
        return next == '-' ? read_option(reader, text, at) : after.data;
    if (next == *at || (*at == ':' && next == '='))
        return after.data + (next == *at);
    const bool is_arrow = *at == '=' && next == '>';
    unsigned flags;
    const struct qs_span name = qs_name_of_value(text.data, at + 1, &flags);
    if (!qs_names_secret(&reader->rules, name, flags & QS_IS_PAIR) || qs_end(name)[-1] == '[')
        return after.data;
    after = qs_skip(after, is_arrow);
    const struct qs_span value = qs_skip_blanks(after);
    const struct qs_span before = qs_between(text.data, name.data);
    if (value.size == 0 || starts_string(value) || (*at == ':' && qs_starts_pseudo_class(after)))
        return after.data;
    const bool is_quoted_name = qs_is_quote(*qs_end(name));
    const bool is_spaced = value.data > after.data;
    if (qs_starts_container(value) ||
        (is_quoted_name && (*at == ':' || is_arrow) && !qs_is_letter(value.data[0]) && value.data[0] != '<'))
        return qs_read_json_value(reader, name, is_quoted_name ? QS_HAS_QUOTED_NAME : 0, value);
    if (*at == ':' || is_spaced || is_arrow)
        return add_value(
            reader, name,
            value_after_colon(
                before, name,
                qs_first(value, *at == '=' && qs_key_and_eq_size(value) && !is_arrow ? 0 : value.size)),
            flags);
    return add_value(reader, name, value_after_eq(value, qs_ends_with(before, QS_LITERAL(";"))), flags);
}
