/* Finds the pairs of a record that share a key. */
#ifndef QS_REPEATS_H
#define QS_REPEATS_H

#include "codec/shape/path.h"
#include "codec/table.h"

struct qs_link {
    uint32_t next;    /* the next pair with this key, or 0 */
    uint32_t repeats; /* not 0 if an earlier pair has this key */
};

/* Fills in a link for each pair. Returns false if memory ran out. */
bool qs_link_repeats(struct qs_table *table, const struct qs_pairs *pairs, struct qs_link *links);

/* Leaves one pair for each key, at its first place, with its first or its last value.
 * Unless `brackets` is NULL, keys that append with [] keep all their pairs. */
void qs_drop_repeats(struct qs_pairs *pairs, const struct qs_link *links, bool keep_last,
                     const struct qs_brackets *brackets);

#endif
