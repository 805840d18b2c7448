#include "codec/base/pattern.h"

static struct qs_pattern with_prefix(struct qs_span text, size_t prefix_size)
{
    uint64_t mask = qs_low_bits(8 * prefix_size);
    return (struct qs_pattern){text, prefix_size, qs_load_word(text.data) & mask, mask};
}

struct qs_pattern qs_pattern_exact(struct qs_span text)
{
    return with_prefix(text, text.size);
}

struct qs_pattern qs_pattern_with_stars(struct qs_span text)
{
    return with_prefix(text, qs_find_byte(text, '*'));
}

/* Each piece between stars takes the first place that fits. No later place could do better, so
 * nothing is tried twice. */
bool qs_matches_rest(const struct qs_pattern *pattern, struct qs_span key)
{
    struct qs_span prefix = qs_first(pattern->text, pattern->prefix_size);
    if (key.size < prefix.size || !qs_equal(qs_first(key, prefix.size), prefix))
        return false;
    key = qs_skip(key, prefix.size);
    if (prefix.size == pattern->text.size)
        return key.size == 0;

    struct qs_span rest = qs_skip(pattern->text, prefix.size + 1);
    for (size_t star; (star = qs_find_byte(rest, '*')) < rest.size; rest = qs_skip(rest, star + 1)) {
        size_t found = qs_find(key, qs_first(rest, star));
        if (found + star > key.size)
            return false;
        key = qs_skip(key, found + star);
    }
    return qs_ends_with(key, rest);
}
