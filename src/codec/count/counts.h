/* Counts texts exactly. Set `seed`, and zero the rest.
 *
 * The hash is seeded, so no input can choose texts that are slow. */
#ifndef QS_COUNTS_H
#define QS_COUNTS_H

#include "codec/base/hash_table.h"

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
    uint32_t group; /* the last that was used */

    /* A slot is 0, or the top bits of an item's hash and then its place in `items`. */
    struct qs_buffer slot_storage;
    uint64_t *slots;
    size_t slot_count;
};

enum { QS_COUNTS_PLACE_BITS = 40, QS_COUNTS_UNIT = 8 };

void qs_counts_free(struct qs_counts *counts);

static inline struct qs_span qs_counts_text(const struct qs_counted *item)
{
    return (struct qs_span){item->text, item->size};
}

/* The items in the order of their addition: give NULL for the first, and get NULL after the last. */
struct qs_counted *qs_counts_next(const struct qs_counts *counts, const struct qs_counted *item);

/* The slow part of qs_counts_place_of. */
uint64_t qs_counts_insert(struct qs_counts *counts, struct qs_span text, uint64_t hash);

static inline uint64_t qs_counts_hash(const struct qs_counts *counts, struct qs_span text)
{
    return qs_hash(counts->seed, text, text.size);
}

/* The bits of a hash that are kept in its slot. They are not those that choose the slot. */
static inline uint64_t qs_counts_tag(uint64_t hash)
{
    return hash << QS_COUNTS_PLACE_BITS;
}

static inline size_t qs_counts_home(const struct qs_counts *counts, uint64_t hash)
{
    return (size_t)(hash >> (64 - QS_COUNTS_PLACE_BITS)) & (counts->slot_count - 1);
}

/* Places count from 1. */
static inline struct qs_counted *qs_counts_at(const struct qs_counts *counts, uint64_t place)
{
    return (struct qs_counted *)(void *)(counts->items.data + (place - 1) * QS_COUNTS_UNIT);
}

/* Finds the item of the padded `text`, or adds one with a count of 0. Returns 0 if memory ran out.
 *
 * Counting is a separate step, because a processor may not start a look-up before it knows where the count
 * of the last one goes. */
QS_INLINE uint64_t qs_counts_place_of(struct qs_counts *counts, struct qs_span text, uint64_t hash)
{
    for (size_t at = qs_counts_home(counts, hash); counts->slots && counts->slots[at];
         at = (at + 1) & (counts->slot_count - 1)) {
        const uint64_t place = counts->slots[at] ^ qs_counts_tag(hash);
        if (!QS_RARELY(place >> QS_COUNTS_PLACE_BITS ||
                       !qs_equal_padded(qs_counts_text(qs_counts_at(counts, place)), text)))
            return place;
    }
    return qs_counts_insert(counts, text, hash);
}

void qs_counts_add(struct qs_counts *counts, struct qs_span text, uint64_t count);

/* With this bit, a place starts a group. */
#define QS_STARTS_GROUP ((uint64_t)1 << 63)

/* Counts the item at each place, but only once in a group. */
void qs_counts_add_groups(struct qs_counts *counts, const uint64_t *places, size_t count);

/* Adds each of the texts once. With many distinct ones, this waits for memory far less. */
void qs_counts_add_each(struct qs_counts *counts, const struct qs_span *texts, size_t count);

/* Adds the counts of `other`, and frees it. */
void qs_counts_merge(struct qs_counts *counts, struct qs_counts *other);

#endif
