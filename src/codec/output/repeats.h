/* Finds the pairs of a record that share a key. All zeros is ready for use. */
#ifndef QS_REPEATS_H
#define QS_REPEATS_H

#include "codec/base/hash_table.h"
#include "codec/output/path.h"

enum qs_dups { QS_DUPS_GROUP, QS_DUPS_ARRAY, QS_DUPS_FIRST, QS_DUPS_LAST };

/* One for each pair. */
struct qs_link {
    uint32_t count; /* in the first pair with a key, how many have it; in the others, 0 */
    uint32_t first; /* in the others, that first pair */
};

struct qs_groups {
    const struct qs_link *links;
    const struct qs_extent *values; /* of the keys that repeat, key by key */
};

struct qs_repeats {
    struct qs_buffer links, values;
};

void qs_repeats_free(struct qs_repeats *repeats);

/* Both functions return false if memory ran out. The groups are good until the next call. */
bool qs_group_repeats(struct qs_repeats *repeats, struct qs_table *table, const struct qs_pairs *pairs,
                      struct qs_groups *groups);

/* For QS_DUPS_FIRST and QS_DUPS_LAST, leaves one pair for each key, at the key's first place.
 * Unless `paths` is NULL, keys that append with [] keep all their pairs. */
bool qs_drop_repeats(struct qs_repeats *repeats, struct qs_table *table, enum qs_dups dups,
                     const struct qs_path_reader *paths, struct qs_pairs *pairs);

#endif
