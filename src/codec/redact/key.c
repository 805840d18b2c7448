#include "codec/redact/key.h"

#include "codec/find/url.h"

static bool is_in_bare_key(const struct qs_decoded_line *line, const char *at, unsigned depth)
{
    if (qs_is_key_byte(*at) || (uint8_t)*at >= 0x80)
        return true;
    if (*at == '+')
        return !qs_is_blank_at(line, at, depth);
    /* What is encoded more deeply than the separator is data, unless the URL was only partly encoded. */
    return qs_depth(line, at) > depth && !qs_is_separator(*at) && *at != '?' && *at != '&' && *at != '#';
}

/* Go prints a map as map[a:1 b:2], so what stands before its first key is no part of that. */
static struct qs_span without_map_opener(struct qs_span name)
{
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != '[' && name.data[start - 1] != ']')
        start--;
    return qs_ends_with(qs_first(name, start), QS_LITERAL("map[")) ? qs_skip(name, start) : name;
}

struct qs_key qs_key_before(const struct qs_decoded_line *line, const char *separator)
{
    struct qs_key key = {.separator = separator, .depth = qs_depth(line, separator)};
    /* Makefiles assign with := and ?=. */
    const bool is_assignment =
        *separator == '=' && qs_holds_byte(QS_LITERAL(":?"), separator[-1]) && separator[-2] == ' ';
    const char *const last = separator - is_assignment;
    const char *end = last;
    while (qs_is_blank_at(line, end - 1, key.depth))
        end--;
    key.is_spaced = end < last;
    if (end[-1] == ']' && qs_is_quote(end[-2])) /* as in env["TOKEN"] */
        end--;

    key.is_quoted = qs_is_quote(end[-1]);
    const char *start = end - key.is_quoted;
    if (key.is_quoted) {
        end--;
        if (qs_depth(line, end) > key.depth)
            key.depth = qs_depth(line, end);
        while (start[-1] != *end && start[-1] != '\n' && !qs_is_separator(start[-1]))
            start--;
    } else {
        while (is_in_bare_key(line, start - 1, key.depth))
            start--;
    }
    key.name = qs_between(start, end);
    if (*separator == ':' && !key.is_quoted)
        key.name = without_map_opener(key.name);
    return key;
}
