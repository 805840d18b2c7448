/* For each key, how many different values it has, and the most frequent. It is made from counts of pairs. */
#ifndef QS_DISTINCT_H
#define QS_DISTINCT_H

#include "codec/count/counts.h"

/* Appends the text under which a pair is counted. Both are padded. */
void qs_append_pair_text(struct qs_buffer *out, struct qs_span key, struct qs_span value);

struct qs_key_values {
    uint64_t distinct;
    struct qs_span
        top; /* of equally frequent ones, the first in byte order. It lies in the counts of pairs */
    uint64_t top_count;
};

/* Set the seed of `keys`, and zero the rest. */
struct qs_distinct {
    struct qs_counts keys;   /* each count is one more than the key's place in `values` */
    struct qs_buffer values; /* if memory runs out, `failed` is set */
};

/* No pair may be in two of the tables that are added. */
void qs_distinct_add(struct qs_distinct *distinct, const struct qs_counts *pairs);

/* All zeros for a key that no pair has. */
struct qs_key_values qs_values_of_key(const struct qs_distinct *distinct, struct qs_span key);

void qs_distinct_free(struct qs_distinct *distinct);

#endif
