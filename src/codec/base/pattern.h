/* Tests of a whole key: that it is some text, or matches a pattern in which * is any run of bytes. */
#ifndef QS_PATTERN_H
#define QS_PATTERN_H

#include "codec/base/span.h"
#include "codec/base/word.h"

struct qs_pattern {
    struct qs_span text;
    size_t prefix_size; /* up to the first * that is special */
    /* The first eight bytes of the prefix, which turn most keys down without a hard branch. */
    uint64_t head, head_mask;
};

/* `text` is padded, and outlives the pattern. */
struct qs_pattern qs_pattern_exact(struct qs_span text);
struct qs_pattern qs_pattern_with_stars(struct qs_span text);

bool qs_matches_rest(const struct qs_pattern *pattern, struct qs_span key);

/* `key` is padded. */
static inline bool qs_matches(const struct qs_pattern *pattern, struct qs_span key)
{
    if ((qs_load_word(key.data) & pattern->head_mask) != pattern->head)
        return false;
    if (pattern->prefix_size == pattern->text.size && pattern->text.size <= sizeof pattern->head)
        return key.size == pattern->text.size;
    return qs_matches_rest(pattern, key);
}

#endif
