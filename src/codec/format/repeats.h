/* Finds the pairs of a record that share a key. */
#ifndef QS_REPEATS_H
#define QS_REPEATS_H

#include "codec/base/hash_table.h"
#include "codec/format/path.h"

struct qs_link {
    uint32_t count; /* in the first pair with a key, how many have it; in the others, 0 */
    uint32_t first; /* in the others, that first pair */
};

/* Fills in a link for each pair. Returns false if memory ran out. */
bool qs_link_repeats(struct qs_table *table, const struct qs_pairs *pairs, struct qs_link *links);

/* Lists the values of the keys that repeat, key by key. Chains through a large record would wait on
 * memory at every step. */
void qs_gather_repeats(const struct qs_pairs *pairs, struct qs_link *links, struct qs_field *values);

/* Leaves one pair for each key, at its first place, with its first or its last value.
 * Unless `brackets` is NULL, keys that append with [] keep all their pairs. */
void qs_drop_repeats(struct qs_pairs *pairs, const struct qs_link *links, bool keep_last,
                     const struct qs_brackets *brackets);

#endif
