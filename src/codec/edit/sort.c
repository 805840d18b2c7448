#include "codec/edit/sort.h"

#include <stdlib.h>

/* Most queries have so few pairs that qsort would spend its time on calls. */
enum { FEW_PAIRS = 32 };

/* What the sort moves: small, and decided by `head` alone unless the keys start alike. */
struct sort_key {
    uint64_t head; /* the key's first eight bytes, as a number that sorts as they do */
    const struct qs_entry *entry;
};

typedef int comparison(const void *, const void *);

QS_INLINE int compare_keys(const struct sort_key *a, const struct sort_key *b)
{
    if (a->head != b->head)
        return a->head < b->head ? -1 : 1;
    return qs_compare(a->entry->key, b->entry->key, false);
}

static inline int by_key_then_place(const void *left, const void *right)
{
    const struct sort_key *a = left;
    const struct sort_key *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

/* A renamed pair still has its old key in its text, so only what follows that is compared. */
static inline int by_key_then_value(const void *left, const void *right)
{
    const struct sort_key *a = left;
    const struct sort_key *b = right;
    int order = compare_keys(a, b);
    return order ? order
                 : qs_compare(qs_skip(a->entry->text, a->entry->old_key_size),
                              qs_skip(b->entry->text, b->entry->old_key_size), false);
}

QS_INLINE bool sort(struct qs_entries *entries, struct qs_operations_storage *storage, comparison *compare)
{
    const size_t count = entries->count;
    struct sort_key *keys = qs_reserve_array(&storage->sort_keys, count, sizeof *keys);
    struct qs_entry *sorted = qs_reserve_array(&storage->sorted, count, sizeof *sorted);
    if (!keys || !sorted)
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct qs_entry *entry = &entries->items[i];
        struct sort_key key = {__builtin_bswap64(qs_head_word(entry->key.data, entry->key.size)), entry};
        size_t place = i;
        for (; count <= FEW_PAIRS && place > 0 && compare(&keys[place - 1], &key) > 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
    if (count > FEW_PAIRS)
        qsort(keys, count, sizeof *keys, compare);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = *keys[i].entry;
        entries->is_changed |= keys[i].entry != &entries->items[i];
    }
    entries->items = sorted;
    return true;
}

bool qs_sort_by_key(struct qs_entries *entries, struct qs_operations_storage *storage)
{
    return sort(entries, storage, by_key_then_place);
}

bool qs_sort_canonically(struct qs_entries *entries, char eq, struct qs_operations_storage *storage)
{
    for (struct qs_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        entry->old_key_size = (uint32_t)qs_find_byte(entry->text, eq);
        entry->key =
            entry->new_key ? entry->new_key->encoded[QS_IN_URL] : qs_first(entry->text, entry->old_key_size);
        entry->is_new = true;
    }
    entries->is_changed = true;
    return sort(entries, storage, by_key_then_value);
}
