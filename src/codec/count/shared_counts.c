#include "codec/count/shared_counts.h"

void qs_shared_counts_init(struct qs_shared_counts *shared, struct qs_seed seed)
{
    for (size_t i = 0; i < QS_PARTS; i++) {
        shared->parts[i] = (struct qs_counts){.seed = seed};
        pthread_mutex_init(&shared->locks[i], NULL);
    }
}

void qs_shared_counts_free(struct qs_shared_counts *shared)
{
    for (size_t i = 0; i < QS_PARTS; i++) {
        qs_counts_free(&shared->parts[i]);
        pthread_mutex_destroy(&shared->locks[i]);
    }
}

/* A table uses the lower bits. */
static size_t part_of(uint64_t hash)
{
    return (size_t)(hash >> (64 - QS_PART_BITS));
}

/* Writes the items in the order of their parts, and where each part starts. `items` has room for them twice.
 */
static void sort_by_part(const struct qs_counts *own, struct qs_hashed_item *items,
                         size_t starts[QS_PARTS + 1])
{
    struct qs_hashed_item *unsorted = items + own->count;
    size_t count = 0;
    memset(starts, 0, (QS_PARTS + 1) * sizeof *starts);
    for (const struct qs_counted *item = NULL; (item = qs_counts_next(own, item)); count++) {
        unsorted[count] = (struct qs_hashed_item){item, qs_counts_hash(own, qs_counts_text(item))};
        starts[part_of(unsorted[count].hash)]++;
    }
    for (size_t i = 1; i <= QS_PARTS; i++)
        starts[i] += starts[i - 1];
    while (count-- > 0)
        items[--starts[part_of(unsorted[count].hash)]] = unsorted[count];
}

void qs_hand_in(struct qs_shared_counts *shared, struct qs_counts *own, struct qs_buffer *scratch)
{
    struct qs_hashed_item *items = qs_reserve_array(scratch, 2 * own->count, sizeof *items);
    own->items.failed |= !items;
    if (!items || own->count == 0)
        return;
    size_t starts[QS_PARTS + 1];
    sort_by_part(own, items, starts);
    /* Threads that all began with the same part would follow each other through every lock. */
    const size_t first = part_of(items[own->count].hash);
    for (size_t i = 0; i < QS_PARTS; i++) {
        const size_t part = (first + i) % QS_PARTS;
        pthread_mutex_lock(&shared->locks[part]);
        qs_counts_add_items(&shared->parts[part], items + starts[part], starts[part + 1] - starts[part]);
        own->items.failed |= shared->parts[part].items.failed;
        pthread_mutex_unlock(&shared->locks[part]);
    }
    qs_counts_clear(own);
}
