/* Counts texts exactly. Set `seed`, and zero the rest.
 *
 * The hash is seeded, so no input can choose texts that are slow. */
#ifndef QS_COUNTS_H
#define QS_COUNTS_H

#include "codec/base/hash_table.h"
#include "codec/base/pairs.h"

/* The items lie one after another in a buffer, each followed by its text. */
struct qs_counted {
    uint64_t count;
    uint32_t size;
    uint32_t last_group;
    char text[];
};

struct qs_counts {
    struct qs_seed seed;
    struct qs_buffer items; /* if memory runs out, `failed` is set */
    size_t count;
    uint32_t group;            /* the last that was used */
    uint64_t texts_to_pass_on; /* for shared_counts.h */
    bool is_dense;             /* it may be set for a table that is one of many, so that they fit the cache */

    /* A slot is 0, or the top bits of an item's hash and then its place in `items`. */
    struct qs_buffer slot_storage;
    uint64_t *slots;
    size_t slot_count;
};

void qs_counts_free(struct qs_counts *counts);

/* Empties it, and keeps its memory. */
void qs_counts_clear(struct qs_counts *counts);

static inline struct qs_span qs_counts_text(const struct qs_counted *item)
{
    return (struct qs_span){item->text, item->size};
}

/* The items in the order of their addition: give NULL for the first, and get NULL after the last. */
struct qs_counted *qs_counts_next(const struct qs_counts *counts, const struct qs_counted *item);

/* All the texts below are padded. */
void qs_counts_add(struct qs_counts *counts, struct qs_span text, uint64_t count);

/* NULL if the text has no item. */
const struct qs_counted *qs_counts_find(const struct qs_counts *counts, struct qs_span text);

/* Writes the place of each key's item, which is added with a count of 0 if it is new.
 *
 * Counting is a separate step, because a processor may not start a look-up before it knows where the count
 * of the last one goes. */
void qs_counts_find_keys(struct qs_counts *counts, const struct qs_pairs *given, uint64_t *places);

/* The same, for one text. */
uint64_t qs_counts_place(struct qs_counts *counts, struct qs_span text);

/* With this bit, a place starts a group. */
#define QS_STARTS_GROUP ((uint64_t)1 << 63)

/* Counts the item at each place, but only once in a group. */
void qs_counts_add_groups(struct qs_counts *counts, const uint64_t *places, size_t count);

/* Adds each of the texts once. With many distinct ones, this waits for memory far less. */
void qs_counts_add_each(struct qs_counts *counts, const struct qs_span *texts, size_t count);

static inline uint64_t qs_counts_hash(const struct qs_counts *counts, struct qs_span text)
{
    return qs_hash(counts->seed, text, 0);
}

struct qs_hashed_text {
    struct qs_span text;
    uint64_t hash, count;
};

/* For texts that were hashed by another table with the same seed. */
void qs_counts_add_hashed(struct qs_counts *counts, const struct qs_hashed_text *texts, size_t count);

#endif
