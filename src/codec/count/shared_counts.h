/* Counts that many threads add to, so that each text is held once however many there are.
 *
 * A thread counts in a small table of its own, and hands that in when it is full. The texts are divided among
 * parts by their hash, and each part has its own lock. */
#ifndef QS_SHARED_COUNTS_H
#define QS_SHARED_COUNTS_H

#include "codec/count/counts.h"

#include <pthread.h>

enum { QS_PART_BITS = 4, QS_PARTS = 1 << QS_PART_BITS };

struct qs_shared_counts {
    struct qs_counts parts[QS_PARTS]; /* once all have handed in, anyone may use these */
    pthread_mutex_t locks[QS_PARTS];
};

/* The threads' tables have the same seed. */
void qs_shared_counts_init(struct qs_shared_counts *shared, struct qs_seed seed);
void qs_shared_counts_free(struct qs_shared_counts *shared);

static inline bool qs_is_due_to_hand_in(const struct qs_counts *own)
{
    return own->count > 16 << 10 || own->items.size > 512 << 10;
}

/* Adds the counts of `own`, and empties it. If memory runs out, its `items.failed` is set. */
void qs_hand_in(struct qs_shared_counts *shared, struct qs_counts *own, struct qs_buffer *scratch);

/* Counts each of the texts once. While few repeat, `own` would only add work, so they go straight to the
 * parts. */
void qs_count_each(struct qs_shared_counts *shared, struct qs_counts *own, const struct qs_span *texts,
                   size_t count, struct qs_buffer *scratch);

#endif
