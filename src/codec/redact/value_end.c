#include "codec/redact/value_end.h"

#include "codec/find/url.h"

#include <strings.h>

static bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte);
}

static bool is_in_quotes(struct qs_surroundings *around, const char *value)
{
    return qs_innermost_quote(qs_enclosure_at(around, value)) != NULL;
}

static bool ends_cell(struct qs_surroundings *around, const char *value, const char *at)
{
    return around->delimiter && *at == around->delimiter && qs_level(around->line, at) == 0 &&
           !is_in_quotes(around, value);
}

bool qs_ends_cell_or_quotes(struct qs_surroundings *around, const char *value, const char *at)
{
    return qs_is_quote(*at) ? qs_closes_enclosure(qs_enclosure_at(around, value), at)
                            : ends_cell(around, value, at);
}

/* Outside quotes, \n and \t are more likely to be part of a password than to be escapes. */
static bool is_literal(struct qs_surroundings *around, const char *value, const char *at)
{
    return qs_level(around->line, at) == 0 ||
           (qs_depth(around->line, at) == 0 && is_in_quotes(around, value));
}

bool qs_precedes_pair(const struct qs_decoded_line *line, const char *at)
{
    const char *end = at + 1;
    while (qs_is_key_byte(*end) || qs_depth(line, end) > qs_depth(line, at))
        end++;
    return end > at + 1 && *end == '=';
}

size_t qs_auth_scheme_size(const char *at)
{
    static const char *const schemes[] = {"bearer ", "basic "};
    for (size_t i = 0; (*at | 0x20) == 'b' && i < sizeof schemes / sizeof *schemes; i++)
        if (strncasecmp(at, schemes[i], strlen(schemes[i])) == 0)
            return strlen(schemes[i]);
    return 0;
}

/* Strings */

bool qs_starts_string(struct qs_surroundings *around, const char *at, unsigned depth)
{
    if (!qs_is_quote(*at) || qs_depth(around->line, at) > depth)
        return false;
    const bool may_close = is_one_of(at[1], " \t\r\n,;:)]}<>/+.|\"'`");
    return !may_close || !qs_closes_enclosure(qs_enclosure_at(around, at), at);
}

/* A table does not know single quotes, so its delimiter ends a string that has no closing one nearby. */
static bool is_cut_by_cell(struct qs_surroundings *around, const char *opener, const char *at)
{
    enum { NEARBY = 256 };
    return *opener != '"' && ends_cell(around, opener, at) &&
           !memchr(at, *opener, qs_min(NEARBY, (size_t)(qs_end(around->line->text) - at)));
}

const char *qs_string_end(struct qs_surroundings *around, const char *opener, unsigned depth, bool is_json)
{
    const struct qs_decoded_line *line = around->line;
    const unsigned level = qs_level(line, opener);
    const char *const end = qs_end(line->text);
    for (const char *at = opener + 1; at < end; at++) {
        if (qs_is_alphanumeric(*at))
            continue;
        if (*at == *opener && qs_level(line, at) == level) {
            if (*at == '\'' && at[1] == '\'')
                at++; /* as SQL and YAML escape it */
            else if (is_json || !qs_is_alphanumeric(at[1]))
                return at;
        } else if (*at == '\\' && level % QS_DEPTH_STEP >= QS_NAMED && qs_level(line, at) == level) {
            at++; /* nginx writes \" as \x5C\x22 */
        } else if ((*at == '"' && *opener == '"' && qs_level(line, at) < level) ||
                   (qs_is_quote(*at) && *opener != '"' &&
                    qs_closes_enclosure(qs_enclosure_at(around, opener), at)) ||
                   ((*at == '&' || qs_is_blank(*at)) && qs_depth(line, at) < depth) ||
                   is_cut_by_cell(around, opener, at)) {
            return at;
        }
    }
    return end;
}

/* Pairs */

const char *qs_query_value_end(const struct qs_decoded_line *line, const char *value, const char *limit,
                               unsigned depth, bool needs_key)
{
    for (const char *at = value; (at = memchr(at, '&', (size_t)(limit - at))); at++)
        if (qs_depth(line, at) <= depth && (!needs_key || qs_precedes_pair(line, at)))
            return at;
    return limit;
}

/* What a bare value has opened itself, as in Some("a b") and {a;b}. */
struct nesting {
    const char *quote;
    size_t brackets;
};

static bool quote_ends_bare_value(struct qs_surroundings *around, const char *value, const char *at,
                                  struct nesting *nesting)
{
    if (qs_closes_enclosure(qs_enclosure_at(around, value), at))
        return true;
    if (nesting->quote) {
        if (*at == *nesting->quote && qs_level(around->line, at) == qs_level(around->line, nesting->quote))
            nesting->quote = NULL;
        return false;
    }
    /* This one closes a string that an earlier line opened. */
    if (*at == '"' && (qs_is_line_break(at[1]) || (around->delimiter && at[1] == around->delimiter)))
        return true;
    if (is_one_of(at[-1], "=:([{") || (at == value + 1 && *at == '\'' && qs_may_open_string(at)))
        nesting->quote = at;
    return false;
}

static bool mark_ends_bare_value(struct qs_surroundings *around, const char *value, const char *at,
                                 struct nesting *nesting)
{
    if (qs_is_opening_bracket(*at)) {
        nesting->brackets++;
        return false;
    }
    if (qs_is_closing_bracket(*at) && nesting->brackets > 0) {
        nesting->brackets--;
        return false;
    }
    switch (*at) {
    case ' ':
    case '\t':
        return is_literal(around, value, at);
    case ';':
        return nesting->brackets == 0 && qs_level(around->line, at) == 0;
    case '&':
    case '?':
        return qs_precedes_pair(around->line, at);
    case ',':
        return at[1] == ' ' || qs_is_line_break(at[1]);
    case '<':
        return qs_starts_tag(at) && (at[1] == '/' || qs_enclosure_at(around, value)->has_seen_tag);
    default:
        return (qs_is_closing_bracket(*at) || *at == '>') &&
               qs_closes_enclosure(qs_enclosure_at(around, value), at);
    }
}

const char *qs_bare_value_end(struct qs_surroundings *around, const char *value, size_t scheme_size,
                              unsigned depth)
{
    const struct qs_decoded_line *line = around->line;
    struct nesting nesting = {0};
    const char *at = value + scheme_size;
    for (; at < qs_end(line->text); at++) {
        if (*at == '&' && depth > 0 && qs_depth(line, at) <= depth)
            break;
        if (qs_is_alphanumeric(*at) || qs_depth(line, at) > 0)
            continue;
        if (ends_cell(around, value, at) || (qs_is_line_break(*at) && is_literal(around, value, at)))
            break;
        if (qs_is_quote(*at) ? quote_ends_bare_value(around, value, at, &nesting)
                             : !nesting.quote && mark_ends_bare_value(around, value, at, &nesting))
            break;
    }
    return at;
}

const char *qs_connection_value_end(const struct qs_surroundings *around, const char *key, const char *end)
{
    if (*end != ' ' || !is_one_of(key[-1], ";\"'\n"))
        return end;
    const char *at = end;
    while (!is_one_of(*at, ";=\"'`<>()[]{}\t\r\n") && !(around->delimiter && *at == around->delimiter))
        at++;
    if (key[-1] == '\n' && *at == ';' && !qs_precedes_pair(around->line, at))
        return end;
    return *at == ';' && qs_level(around->line, at) == 0 && at[-1] != ' ' && at[1] != ' ' ? at : end;
}

/* Headers and settings */

static const char *before_header(const char *key)
{
    const char *at = key - 1;
    while (is_one_of(*at, " \t-<>"))
        at--;
    return at;
}

bool qs_starts_header(struct qs_surroundings *around, const char *key)
{
    const char *before = before_header(key);
    /* HTTP clients log a header after a time and >> or <<. */
    if (key - before > 3 && key[-1] == ' ' && is_one_of(key[-2], "<>") && key[-3] == key[-2])
        return true;
    if (qs_is_quote(*before))
        return qs_innermost_quote(qs_enclosure_at(around, key)) == before;
    return (qs_is_line_break(*before) && qs_depth(around->line, before) == 0) ||
           ends_cell(around, key, before);
}

/* Passes the opening tags at the start of a value, as in "Password: <b>S</b>". */
static const char *skip_tags(const char *at, const char *end)
{
    for (const char *close;
         qs_starts_tag(at) && at[1] != '/' && (close = memchr(at, '>', (size_t)(end - at)));)
        at = close + 1;
    return at;
}

static bool only_opens_block(struct qs_span value)
{
    if (value.size == 2)
        return is_one_of(value.data[0], "|>") && is_one_of(value.data[1], "-+");
    return value.size == 1 && is_one_of(value.data[0], "{[(|>");
}

struct qs_span qs_header_value(struct qs_surroundings *around, const char *key, const char *value)
{
    const struct qs_decoded_line *line = around->line;
    const char *const end = qs_end(line->text);
    const bool breaks_are_escaped = qs_level(line, before_header(key)) > 0;
    if (end[-1] == '>' && before_header(key) < line->text.data)
        value = skip_tags(value, end);

    const char *at = value;
    for (; at < end; at++) {
        if (qs_is_alphanumeric(*at) || qs_depth(line, at) > 0)
            continue;
        if ((qs_is_line_break(*at) && (breaks_are_escaped || is_literal(around, value, at))) ||
            (qs_starts_tag(at) && at[1] == '/' && (end[-1] == '>' || at == value)) ||
            qs_ends_cell_or_quotes(around, value, at))
            break;
    }
    const struct qs_span trimmed = qs_trim(qs_between(value, at));
    return only_opens_block(trimmed) ? qs_first(trimmed, 0) : trimmed;
}
