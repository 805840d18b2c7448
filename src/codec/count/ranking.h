/* Orders the items that were counted: the most frequent first, and ties in byte order. */
#ifndef QS_RANKING_H
#define QS_RANKING_H

#include "codec/count/counts.h"

struct qs_rank {
    uint64_t sort_key;
    const struct qs_counted *item;
};

/* Gives a rank for each item of the tables, in `storage`, of which the first `wanted` are in order; or NULL
 * if memory ran out. The slots are freed to make room, so nothing may be counted afterwards. */
const struct qs_rank *qs_rank_items(struct qs_counts *tables, size_t table_count, size_t wanted,
                                    struct qs_buffer *storage);

/* Of the ranks in that storage. */
static inline size_t qs_rank_count(const struct qs_buffer *storage)
{
    return storage->size / sizeof(struct qs_rank);
}

#endif
