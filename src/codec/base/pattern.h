/* Tests of a whole key: that it is some text, or matches a pattern in which * is any run of bytes. */
#ifndef QS_PATTERN_H
#define QS_PATTERN_H

#include "codec/base/span.h"
#include "codec/base/word.h"

struct qs_pattern {
    struct qs_span text;
    size_t prefix_size; /* up to the first * that is special */
    /* The first eight bytes of the prefix, which reject most keys with one comparison. */
    uint64_t head, head_mask;
    bool ignores_case;
};

/* `text` is padded, and outlives the pattern. */
struct qs_pattern qs_pattern_exact(struct qs_span text);
struct qs_pattern qs_pattern_with_stars(struct qs_span text);

/* The same pattern, but blind to ASCII case if `ignores_case`. */
struct qs_pattern qs_pattern_with_case(struct qs_pattern pattern, bool ignores_case);

static inline bool qs_pattern_is_exact(const struct qs_pattern *pattern)
{
    return pattern->prefix_size == pattern->text.size;
}

bool qs_matches_rest(const struct qs_pattern *pattern, struct qs_span key);

/* `key` is padded. */
static inline bool qs_matches(const struct qs_pattern *pattern, struct qs_span key)
{
    if ((qs_load_word(key.data) & pattern->head_mask) != pattern->head)
        return false;
    if (pattern->prefix_size > sizeof pattern->head || pattern->prefix_size + 1 < pattern->text.size)
        return qs_matches_rest(pattern, key);
    return qs_pattern_is_exact(pattern) ? key.size == pattern->prefix_size : key.size >= pattern->prefix_size;
}

/* Orders texts byte by byte, as memcmp does. */
int qs_compare(struct qs_span a, struct qs_span b, bool ignores_case);

#endif
