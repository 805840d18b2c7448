#include "codec/base/pattern.h"

#include "codec/base/ascii.h"

static struct qs_pattern with_prefix(struct qs_span text, size_t prefix_size)
{
    uint64_t mask = qs_low_bits(8 * prefix_size);
    return (struct qs_pattern){text, prefix_size, qs_load_word(text.data) & mask, mask, false};
}

struct qs_pattern qs_pattern_exact(struct qs_span text)
{
    return with_prefix(text, text.size);
}

struct qs_pattern qs_pattern_with_stars(struct qs_span text)
{
    return with_prefix(text, qs_find_byte(text, '*'));
}

struct qs_pattern qs_pattern_with_case(struct qs_pattern pattern, bool ignores_case)
{
    pattern.ignores_case = ignores_case;
    for (size_t i = 0; ignores_case && i < qs_min(pattern.prefix_size, sizeof pattern.head); i++)
        if (qs_is_letter(pattern.text.data[i]))
            pattern.head_mask &= ~((uint64_t)0x20 << 8 * i);
    pattern.head &= pattern.head_mask;
    return pattern;
}

int qs_compare(struct qs_span a, struct qs_span b, bool ignores_case)
{
    size_t size = qs_min(a.size, b.size);
    int order = ignores_case ? 0 : memcmp(a.data, b.data, size);
    for (size_t i = 0; ignores_case && order == 0 && i < size; i++)
        order = (uint8_t)qs_to_lower(a.data[i]) - (uint8_t)qs_to_lower(b.data[i]);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* Takes `piece` off the front of `*key`. */
static bool take(const struct qs_pattern *pattern, struct qs_span *key, struct qs_span piece)
{
    if (key->size < piece.size || qs_compare(qs_first(*key, piece.size), piece, pattern->ignores_case) != 0)
        return false;
    *key = qs_skip(*key, piece.size);
    return true;
}

/* Takes all up to the end of the first `piece`. */
static bool take_through(const struct qs_pattern *pattern, struct qs_span *key, struct qs_span piece)
{
    if (!pattern->ignores_case)
        *key = qs_skip(*key, qs_find(*key, piece));
    for (; !take(pattern, key, piece); *key = qs_skip(*key, 1))
        if (key->size <= piece.size)
            return false;
    return true;
}

/* Each piece between stars takes the first place that fits. No later place could do better, so
 * nothing is tried twice. */
bool qs_matches_rest(const struct qs_pattern *pattern, struct qs_span key)
{
    if (!take(pattern, &key, qs_first(pattern->text, pattern->prefix_size)))
        return false;
    if (qs_pattern_is_exact(pattern))
        return key.size == 0;

    struct qs_span rest = qs_skip(pattern->text, pattern->prefix_size + 1);
    for (size_t star; (star = qs_find_byte(rest, '*')) < rest.size; rest = qs_skip(rest, star + 1))
        if (!take_through(pattern, &key, qs_first(rest, star)))
            return false;
    key = qs_skip(key, key.size - qs_min(key.size, rest.size));
    return take(pattern, &key, rest);
}
