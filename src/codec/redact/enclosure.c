#include "codec/redact/enclosure.h"

/* Brackets leave the rest of the stack to quotes, which matter more. */
enum { MOST_BRACKETS = QS_MOST_OPENERS - 8 };

static const char opener_of[256] = {
    ['"'] = '"', ['\''] = '\'', ['`'] = '`', ['('] = '(', [')'] = '(', ['['] = '[',
    [']'] = '[', ['{'] = '{',   ['}'] = '{', ['<'] = '<', ['>'] = '<',
};

/* The place in the stack of what `at` closes, or the stack's size. Only a double quote closes what lies
 * outside the innermost quotes, as it does when a JSON string holds half of something. */
static size_t find_opener(const struct qs_enclosure *enclosure, const char *at)
{
    if (!qs_is_quote(*at) && !qs_is_closing_bracket(*at) && *at != '>')
        return enclosure->count;
    for (size_t i = enclosure->count; i-- > 0;) {
        const char *opener = enclosure->openers[i];
        if (*opener == opener_of[(uint8_t)*at] &&
            qs_level(enclosure->line, opener) == qs_level(enclosure->line, at))
            return i;
        if (qs_is_quote(*opener) && *at != '"')
            break;
    }
    return enclosure->count;
}

bool qs_may_open_string(const char *quote)
{
    if (*quote == '"')
        return !qs_is_digit(quote[-1]);
    if (!qs_is_alphanumeric(quote[-1]))
        return true;
    return strchr("bfru", quote[-1]) && !qs_is_alphanumeric(quote[-2]); /* Python's prefixes */
}

static void take_in(struct qs_enclosure *enclosure, const char *at)
{
    const size_t opener = find_opener(enclosure, at);
    if (opener < enclosure->count) {
        if (*at != '\'' || !qs_is_alphanumeric(at[1]))
            enclosure->count = opener;
        return;
    }
    enclosure->has_seen_tag |= qs_starts_tag(at);
    if (qs_is_quote(*at)
            ? qs_may_open_string(at) && enclosure->count < QS_MOST_OPENERS
            : (qs_is_opening_bracket(*at) || qs_starts_tag(at)) && enclosure->count < MOST_BRACKETS)
        enclosure->openers[enclosure->count++] = at;
}

void qs_enclosure_advance(struct qs_enclosure *enclosure, const char *at)
{
    const char *next = enclosure->reached;
    for (; next < at; next++)
        if (opener_of[(uint8_t)*next] && qs_depth(enclosure->line, next) == 0)
            take_in(enclosure, next);
    enclosure->reached = next;
}

const char *qs_innermost_quote(const struct qs_enclosure *enclosure)
{
    for (size_t i = enclosure->count; i-- > 0;)
        if (qs_is_quote(*enclosure->openers[i]))
            return enclosure->openers[i];
    return NULL;
}

bool qs_closes_enclosure(const struct qs_enclosure *enclosure, const char *at)
{
    return (*at == '>' || !qs_is_alphanumeric(at[1])) && find_opener(enclosure, at) < enclosure->count;
}
