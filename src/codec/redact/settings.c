#include "codec/redact/settings.h"

#include "codec/find/url.h"

#include <strings.h>

/* Most of these are ordinary words, so they count only after their header's name. */
size_t qs_scheme_size_after(const struct qs_key *key, const char *value)
{
    static const char *const schemes[] = {"token ", "apikey ", "bot ", "dpop ", "negotiate ", "ntlm "};
    const bool may_be_prose =
        *key->separator == ':' && !qs_is_upper(key->name.data[0]) && !qs_is_upper(*value);
    if (qs_key_ends_with(key, "authorization") && !may_be_prose)
        for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++)
            if (strncasecmp(value, schemes[i], strlen(schemes[i])) == 0)
                return strlen(schemes[i]);
    return qs_auth_scheme_size(value);
}

/* Such as X-Api-Key, Private-Token or x-auth-token, but not the access-token of a sentence. */
static bool is_header_name(struct qs_span name)
{
    const size_t dash = qs_find_byte(name, '-');
    return dash + 1 < name.size && ((qs_is_upper(name.data[0]) && qs_is_upper(name.data[dash + 1])) ||
                                    (dash == 1 && (name.data[0] | 0x20) == 'x'));
}

/* Whether `word` stands right before `at`. */
static bool follows(const struct qs_decoded_line *line, const char *at, struct qs_span word)
{
    return qs_ends_with(qs_between(line->text.data, at), word);
}

static bool is_exported(struct qs_surroundings *around, const struct qs_key *key)
{
    const struct qs_span keyword = QS_LITERAL("export ");
    return *key->separator == '=' && follows(around->line, key->name.data, keyword) &&
           qs_starts_header(around, key->name.data - keyword.size);
}

/* Fields: YAML's {a: 1, b: 2}, and Go's {A:1 B:2} and map[a:1 b:2]. */

static bool is_field(struct qs_surroundings *around, const struct qs_key *key, const char *value)
{
    const char *opener = qs_innermost_opener(around, key->name.data);
    if (!opener || !(*opener == '{' || (*opener == '[' && follows(around->line, opener, QS_LITERAL("map")))))
        return false;
    const char *before = key->name.data - 1;
    if (value == key->separator + 1 && *before == ' ')
        return true;
    while (*before == ' ')
        before--;
    /* The shell's ${TOKEN:-x} is no map. */
    return before == opener ? opener[-1] != '$' : *before == ',';
}

static bool precedes_field(const char *at)
{
    const char *end = at + 1;
    while (qs_is_alphanumeric(*end) || *end == '_' || *end == '-')
        end++;
    return end > at + 1 && *end == ':';
}

/* Of a list, it is all that stands inside the brackets. A map has fields of its own. */
static struct qs_span field_value(struct qs_surroundings *around, const struct qs_key *key, const char *value)
{
    if (*value == '{')
        return (struct qs_span){value, 0};
    const struct qs_decoded_line *line = around->line;
    const bool is_spaced = value > key->separator + 1;
    const bool is_list = *value == '[';
    value += is_list;
    size_t nesting = 0;
    const char *at = value;
    for (; at < qs_end(line->text); at++) {
        if (qs_is_alphanumeric(*at) || qs_depth(line, at) > 0)
            continue;
        if (qs_is_line_break(*at) || qs_ends_cell_or_quotes(around, value, at))
            break;
        if (qs_is_opening_bracket(*at))
            nesting++;
        else if (nesting > 0)
            nesting -= qs_is_closing_bracket(*at);
        else if (qs_is_closing_bracket(*at)
                     ? qs_closes_enclosure(qs_enclosure_at(around, value), at)
                     : !is_list && (*at == ',' ? at[1] == ' ' || precedes_field(at)
                                               : *at == ' ' && !is_spaced && precedes_field(at)))
            break;
    }
    return qs_trim(qs_between(value, at));
}

/* PHP's print_r on one line: Array ( [a] => 1 [b] => Array ( [0] => 2 ) ). */

static bool is_array_member(struct qs_surroundings *around, const struct qs_key *key)
{
    const char *opener = qs_innermost_opener(around, key->name.data);
    return *key->separator == '=' && key->separator[1] == '>' && opener && *opener == '(';
}

static bool precedes_array_member(const char *at)
{
    if (at[0] != ' ' || at[1] != '[')
        return false;
    for (at += 2; *at != ' ' && *at != '\n';)
        at++;
    return strncmp(at - 1, "] =>", strlen("] =>")) == 0;
}

static struct qs_span array_member_value(struct qs_surroundings *around, const char *value)
{
    size_t nesting = 0;
    const char *at = value;
    for (; !qs_is_line_break(*at) && !qs_ends_cell_or_quotes(around, value, at); at++) {
        const bool may_close = *at == ')' && qs_holds_byte(QS_LITERAL(" \r\n\"<)"), at[1]);
        if (nesting == 0 && (may_close || precedes_array_member(at)))
            break;
        nesting += (size_t)((*at == '(' && at[1] == ' ') - may_close);
    }
    return qs_trim(qs_between(value, at));
}

struct qs_span qs_setting_value(struct qs_surroundings *around, const struct qs_key *key, const char *value)
{
    const bool is_colon = *key->separator == ':';
    /* A list of pairs after a colon is a Cookie header, wherever it stands. */
    if (qs_starts_header(around, key->name.data) || is_exported(around, key) ||
        (is_colon && value[-1] == ' ' && qs_precedes_pair(around->line, value - 1)))
        return qs_header_value(around, key->name.data, value);
    if (is_array_member(around, key))
        return precedes_array_member(value - 1) ? (struct qs_span){value, 0}
                                                : array_member_value(around, value);
    if (is_colon && is_field(around, key, value))
        return field_value(around, key, value);
    const size_t scheme_size = qs_scheme_size_after(key, value);
    if (scheme_size > 0 || (is_colon && is_header_name(key->name) && !qs_key_ends_with(key, "cookie")))
        return qs_between(value, qs_bare_value_end(around, value, scheme_size, 0));
    return (struct qs_span){value, 0};
}
