#include "codec/count/shared_counts.h"

void qs_shared_counts_init(struct qs_shared_counts *shared, struct qs_seed seed)
{
    for (size_t i = 0; i < QS_PARTS; i++) {
        shared->parts[i] = (struct qs_counts){.seed = seed, .is_dense = true};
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

/* `texts` has room for them twice. Returns false if memory ran out. */
static bool add_to_parts(struct qs_shared_counts *shared, struct qs_hashed_text *texts, size_t count)
{
    struct qs_hashed_text *const sorted = texts + count;
    size_t starts[QS_PARTS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[part_of(texts[i].hash)]++;
    for (size_t i = 1; i <= QS_PARTS; i++)
        starts[i] += starts[i - 1];
    for (size_t i = count; i-- > 0;)
        sorted[--starts[part_of(texts[i].hash)]] = texts[i];
    /* Threads that all began with the same part would follow each other through every lock. */
    bool has_failed = false;
    for (size_t i = 0; count > 0 && i < QS_PARTS; i++) {
        const size_t part = (part_of(texts[0].hash) + i) % QS_PARTS;
        pthread_mutex_lock(&shared->locks[part]);
        qs_counts_add_hashed(&shared->parts[part], sorted + starts[part], starts[part + 1] - starts[part]);
        has_failed |= shared->parts[part].items.failed;
        pthread_mutex_unlock(&shared->locks[part]);
    }
    return !has_failed;
}

void qs_hand_in(struct qs_shared_counts *shared, struct qs_counts *own, struct qs_buffer *scratch)
{
    enum { FEWEST_REPEATS = 4, PASSED_FILLS = 32 };
    struct qs_hashed_text *texts = qs_reserve_array(scratch, 2 * own->count, sizeof *texts);
    size_t count = 0;
    uint64_t total = 0;
    for (const struct qs_counted *item = NULL; texts && (item = qs_counts_next(own, item));
         total += item->count)
        texts[count++] = (struct qs_hashed_text){qs_counts_text(item),
                                                 qs_counts_hash(own, qs_counts_text(item)), item->count};
    own->items.failed |= !texts || !add_to_parts(shared, texts, count);
    own->texts_to_pass_on = total < FEWEST_REPEATS * count ? PASSED_FILLS * total : 0;
    qs_counts_clear(own);
}

void qs_count_each(struct qs_shared_counts *shared, struct qs_counts *own, const struct qs_span *texts,
                   size_t count, struct qs_buffer *scratch)
{
    if (own->texts_to_pass_on <= count) {
        own->texts_to_pass_on = 0;
        qs_counts_add_each(own, texts, count);
        return;
    }
    own->texts_to_pass_on -= count;
    struct qs_hashed_text *hashed = qs_reserve_array(scratch, 2 * count, sizeof *hashed);
    for (size_t i = 0; hashed && i < count; i++)
        hashed[i] = (struct qs_hashed_text){texts[i], qs_counts_hash(own, texts[i]), 1};
    own->items.failed |= !hashed || !add_to_parts(shared, hashed, count);
}
