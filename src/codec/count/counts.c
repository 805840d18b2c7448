#include "codec/count/counts.h"

enum { FEWEST_SLOTS = 1024, PREFETCHED = 16, PLACE_BITS = 40, UNIT = 8 };

/* The bits of a hash that are kept in its slot. They are not those that choose the slot. */
static uint64_t tag_of(uint64_t hash)
{
    return hash << PLACE_BITS;
}

static size_t home_of(const struct qs_counts *counts, uint64_t hash)
{
    return (size_t)(hash >> (64 - PLACE_BITS)) & (counts->slot_count - 1);
}

/* Places count from 1, in units. */
static struct qs_counted *item_at(const struct qs_counts *counts, uint64_t place)
{
    return (struct qs_counted *)(void *)(counts->items.data + (place - 1) * UNIT);
}

/* The place of the text's item, or 0. */
QS_INLINE uint64_t look_up(const struct qs_counts *counts, struct qs_span text, uint64_t hash)
{
    for (size_t at = home_of(counts, hash); counts->slots && counts->slots[at];
         at = (at + 1) & (counts->slot_count - 1)) {
        const uint64_t place = counts->slots[at] ^ tag_of(hash);
        if (!QS_RARELY(place >> PLACE_BITS || !qs_equal_padded(qs_counts_text(item_at(counts, place)), text)))
            return place;
    }
    return 0;
}

void qs_counts_free(struct qs_counts *counts)
{
    qs_buffer_free(&counts->items);
    qs_buffer_free(&counts->slot_storage);
    *counts = (struct qs_counts){.seed = counts->seed};
}

void qs_counts_clear(struct qs_counts *counts)
{
    if (counts->slots)
        memset(counts->slots, 0, counts->slot_count * sizeof *counts->slots);
    counts->items.size = counts->count = 0;
}

const struct qs_counted *qs_counts_find(const struct qs_counts *counts, struct qs_span text)
{
    const uint64_t place = look_up(counts, text, qs_counts_hash(counts, text));
    return place > 0 ? item_at(counts, place) : NULL;
}

static size_t room_for(size_t text_size)
{
    return (sizeof(struct qs_counted) + text_size + UNIT - 1) / UNIT * UNIT;
}

struct qs_counted *qs_counts_next(const struct qs_counts *counts, const struct qs_counted *item)
{
    size_t offset = item ? (size_t)((const char *)item - counts->items.data) + room_for(item->size) : 0;
    return offset < counts->items.size ? (struct qs_counted *)(void *)(counts->items.data + offset) : NULL;
}

static void clear_groups(struct qs_counts *counts)
{
    for (struct qs_counted *item = NULL; (item = qs_counts_next(counts, item));)
        item->last_group = 0;
    counts->group = 0;
}

static void prefetch_slot(const struct qs_counts *counts, uint64_t hash)
{
    if (counts->slots)
        __builtin_prefetch(&counts->slots[home_of(counts, hash)]);
}

/* A run of items whose slots are on their way into the cache. */
struct item_run {
    struct {
        const struct qs_counted *item;
        uint64_t hash;
    } items[PREFETCHED];
    size_t count;
};

/* Moves `run`, which starts as zeros, on through the items. Returns false after the last. */
static bool next_run(const struct qs_counts *counts, struct item_run *run)
{
    const struct qs_counted *item = run->count > 0 ? run->items[run->count - 1].item : NULL;
    for (run->count = 0; run->count < PREFETCHED && (item = qs_counts_next(counts, item)); run->count++) {
        run->items[run->count].item = item;
        run->items[run->count].hash = qs_counts_hash(counts, qs_counts_text(item));
        prefetch_slot(counts, run->items[run->count].hash);
    }
    return run->count > 0;
}

static uint64_t place_of(const struct qs_counts *counts, const struct qs_counted *item)
{
    return (size_t)((const char *)item - counts->items.data) / UNIT + 1;
}

static void fill_slot(struct qs_counts *counts, const struct qs_counted *item, uint64_t hash)
{
    size_t at = home_of(counts, hash);
    while (counts->slots[at])
        at = (at + 1) & (counts->slot_count - 1);
    counts->slots[at] = tag_of(hash) | place_of(counts, item);
}

/* The old slots are freed first, since the items tell all that they did. */
static bool double_slots(struct qs_counts *counts)
{
    const size_t count = counts->slot_count > 0 ? 2 * counts->slot_count : FEWEST_SLOTS;
    qs_buffer_free(&counts->slot_storage);
    counts->slots = qs_reserve_array(&counts->slot_storage, count, sizeof *counts->slots);
    if (!counts->slots)
        return false;
    memset(counts->slots, 0, count * sizeof *counts->slots);
    counts->slot_count = count;
    for (struct item_run run = {0}; next_run(counts, &run);)
        for (size_t i = 0; i < run.count; i++)
            fill_slot(counts, run.items[i].item, run.items[i].hash);
    return true;
}

/* A small table is kept nearly empty, so that a look-up seldom needs a second slot. */
static bool is_full(const struct qs_counts *counts)
{
    return counts->count >= (counts->slot_count < 1 << 16 && !counts->is_dense ? counts->slot_count / 16
                                                                               : counts->slot_count / 4 * 3);
}

/* Returns the place of the new item, or 0 if memory ran out. */
QS_OUTLINE uint64_t insert(struct qs_counts *counts, struct qs_span text, uint64_t hash)
{
    counts->items.failed = counts->items.failed || (is_full(counts) && !double_slots(counts));
    struct qs_counted *item =
        counts->items.failed ? NULL : (void *)qs_reserve(&counts->items, room_for(text.size));
    if (!item)
        return 0;
    *item = (struct qs_counted){.size = (uint32_t)text.size};
    qs_put_padded(item->text, text, QS_USUAL_KEY);
    counts->items.size += room_for(text.size);
    counts->count++;
    fill_slot(counts, item, hash);
    return place_of(counts, item);
}

QS_INLINE uint64_t look_up_or_insert(struct qs_counts *counts, struct qs_span text, uint64_t hash)
{
    const uint64_t place = look_up(counts, text, hash);
    return place > 0 ? place : insert(counts, text, hash);
}

/* The copies tell the compiler that no place that is written overwrites them. */
void qs_counts_find_keys(struct qs_counts *counts, const struct qs_pairs *given, uint64_t *places)
{
    const struct qs_pairs pairs = *given;
    struct qs_counts table = *counts;
    for (size_t i = 0; i < pairs.count; i++) {
        const struct qs_span key = qs_key(&pairs, i);
        places[i] = look_up(&table, key, qs_counts_hash(&table, key));
        if (QS_RARELY(places[i] == 0)) {
            places[i] = insert(counts, key, qs_counts_hash(counts, key));
            table = *counts;
        }
    }
}

uint64_t qs_counts_place(struct qs_counts *counts, struct qs_span text)
{
    return look_up_or_insert(counts, text, qs_counts_hash(counts, text));
}

void qs_counts_add(struct qs_counts *counts, struct qs_span text, uint64_t count)
{
    const uint64_t place = qs_counts_place(counts, text);
    if (place > 0)
        item_at(counts, place)->count += count;
}

void qs_counts_add_groups(struct qs_counts *counts, const uint64_t *places, size_t count)
{
    if (counts->items.failed)
        return;
    if (count >= UINT32_MAX - counts->group)
        clear_groups(counts);
    const struct qs_counts table = *counts;
    uint32_t group = table.group;
    for (size_t i = 0; i < count; i++) {
        struct qs_counted *item = item_at(&table, places[i] & ~QS_STARTS_GROUP);
        group += places[i] >= QS_STARTS_GROUP;
        item->count += item->last_group != group;
        item->last_group = group;
    }
    counts->group = group;
}

void qs_counts_add_each(struct qs_counts *counts, const struct qs_span *texts, size_t count)
{
    for (size_t first = 0; first < count; first += PREFETCHED) {
        uint64_t hashes[PREFETCHED];
        uint64_t places[PREFETCHED];
        const size_t size = qs_min(PREFETCHED, count - first);
        for (size_t i = 0; i < size; i++) {
            hashes[i] = qs_counts_hash(counts, texts[first + i]);
            prefetch_slot(counts, hashes[i]);
        }
        for (size_t i = 0; i < size; i++)
            places[i] = look_up_or_insert(counts, texts[first + i], hashes[i]) | QS_STARTS_GROUP;
        qs_counts_add_groups(counts, places, size);
    }
}

/* The slots are fetched first, and then the items that they most likely lead to. */
void qs_counts_add_hashed(struct qs_counts *counts, const struct qs_hashed_text *texts, size_t count)
{
    enum { RUN = 64 };
    for (const struct qs_hashed_text *const end = texts + count; texts < end; texts += count) {
        uint64_t places[RUN];
        count = qs_min(RUN, (size_t)(end - texts));
        for (size_t i = 0; i < count; i++)
            prefetch_slot(counts, texts[i].hash);
        for (size_t i = 0; counts->slots && i < count; i++) {
            const uint64_t place = counts->slots[home_of(counts, texts[i].hash)] & qs_low_bits(PLACE_BITS);
            __builtin_prefetch(item_at(counts, place + (place == 0)));
        }
        for (size_t i = 0; i < count; i++)
            places[i] = look_up_or_insert(counts, texts[i].text, texts[i].hash);
        for (size_t i = 0; !counts->items.failed && i < count; i++)
            item_at(counts, places[i])->count += texts[i].count;
    }
}
