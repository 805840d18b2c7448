/* A hash table that finds an item's number within one record, and is not cleared between records.
 *
 * A slot holds `base` plus the item's number. Each record has a higher base than the last, so the
 * slots of earlier records read as empty. The hash is seeded, so that an input cannot choose keys that
 * collide. */
#ifndef QS_HASH_TABLE_H
#define QS_HASH_TABLE_H

#include "codec/base/buffer.h"

struct qs_seed {
    uint64_t words[2];
};

/* The part of the table that one record uses. Small, so that a loop can keep it in registers. */
struct qs_slots {
    uint32_t *slots;
    size_t mask;
    uint32_t base;
    struct qs_seed seed;
};

struct qs_table {
    struct qs_seed seed;
    struct qs_buffer storage;
    size_t cleared; /* slots that the last clearing covered */
    uint32_t next_base;
};

enum { QS_NO_ITEM = INT32_MAX, QS_FEWEST_SLOTS = 4096 };

/* For when the table has to grow, or the bases run out. */
bool qs_table_clear(struct qs_table *table, size_t slots);

/* Starts a record whose items have numbers below `count`. */
static inline bool qs_table_start(struct qs_table *table, size_t count, struct qs_slots *slots)
{
    size_t size = QS_FEWEST_SLOTS;
    while (QS_RARELY(size < 2 * count))
        size *= 2;
    if (QS_RARELY(size > table->cleared || table->next_base + count >= QS_NO_ITEM) &&
        !qs_table_clear(table, size))
        return false;
    *slots =
        (struct qs_slots){(uint32_t *)(void *)table->storage.data, size - 1, table->next_base, table->seed};
    table->next_base += (uint32_t)count;
    return true;
}

/* The two halves of a 128-bit product, folded together. */
static inline uint64_t qs_mix(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return a * b ^
           ((a >> 32) * (b >> 32) + ((a >> 32) * (uint32_t)b >> 32) + ((b >> 32) * (uint32_t)a >> 32));
#endif
}

/* 2^64 over the golden ratio: it spreads keys that differ little over the high bits, which we use. */
#define QS_SCRAMBLE 0x9E3779B97F4A7C15

/* `text` is padded. Its size is left out: at most 16 texts differ only in the NULs at their end. */
static inline uint64_t qs_hash(struct qs_seed seed, struct qs_span text, uint64_t salt)
{
    uint64_t state = seed.words[1] * (2 * salt + 1);
    for (; QS_RARELY(text.size > 16); text = qs_skip(text, 16))
        state = qs_mix(qs_load_word(text.data) ^ seed.words[0], qs_load_word(text.data + 8) ^ state);
    state = qs_mix((qs_load_word(text.data) & qs_bytes_mask(text.size, 0)) ^ seed.words[0],
                   (qs_load_word(text.data + 8) & qs_bytes_mask(text.size, 1)) ^ state);
    return state * QS_SCRAMBLE;
}

/* A hash of so many `bits`, of the size and first eight bytes only: for where a collision costs little. */
static inline size_t qs_rough_hash(struct qs_span text, unsigned bits)
{
    return (size_t)((qs_head_word(text.data, text.size) + text.size) * QS_SCRAMBLE >> (64 - bits));
}

static inline uint64_t qs_hash_number(struct qs_seed seed, uint32_t number, uint64_t salt)
{
    return qs_mix(number ^ seed.words[0], salt ^ seed.words[1]) * QS_SCRAMBLE;
}

static inline uint32_t *qs_home_slot(struct qs_slots table, uint64_t hash)
{
    return &table.slots[hash >> 32 & table.mask];
}

/* The slot of the item for which `is_it` holds, or else the empty slot where it belongs. */
QS_INLINE uint32_t *qs_slot_for(struct qs_slots table, uint64_t hash,
                                bool (*is_it)(const void *wanted, uint32_t item), const void *wanted)
{
    size_t at = (size_t)(qs_home_slot(table, hash) - table.slots);
    while (table.slots[at] >= table.base && !is_it(wanted, table.slots[at] - table.base))
        at = (at + 1) & table.mask;
    return &table.slots[at];
}

static inline uint32_t qs_slot_item(struct qs_slots table, const uint32_t *slot)
{
    return *slot >= table.base ? *slot - table.base : QS_NO_ITEM;
}

static inline void qs_slot_set(struct qs_slots table, uint32_t *slot, size_t item)
{
    *slot = table.base + (uint32_t)item;
}

#endif
