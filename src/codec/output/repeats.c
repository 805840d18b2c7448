#include "codec/output/repeats.h"

void qs_repeats_free(struct qs_repeats *repeats)
{
    qs_buffer_free(&repeats->links);
    qs_buffer_free(&repeats->values);
}

struct wanted_key {
    const struct qs_pairs *pairs;
    struct qs_span key;
};

QS_INLINE bool has_key(const void *context, uint32_t item)
{
    const struct wanted_key *wanted = context;
    return qs_equal_padded(qs_key(wanted->pairs, item), wanted->key);
}

static struct qs_link *link_repeats(struct qs_repeats *repeats, struct qs_table *table,
                                    const struct qs_pairs *pairs)
{
    struct qs_link *links = qs_reserve_array(&repeats->links, pairs->count, sizeof *links);
    struct qs_slots slots;
    if (!links || !qs_table_start(table, pairs->count, &slots))
        return NULL;
    for (size_t i = 0; i < pairs->count; i++) {
        struct wanted_key wanted = {pairs, qs_key(pairs, i)};
        uint32_t *slot = qs_slot_for(slots, qs_hash(slots.seed, wanted.key, 0), has_key, &wanted);
        uint32_t first = qs_slot_item(slots, slot);
        links[i] = (struct qs_link){first == QS_NO_ITEM, first};
        if (first == QS_NO_ITEM)
            qs_slot_set(slots, slot, i);
        else
            links[first].count++;
    }
    return links;
}

/* The values are copied side by side, because following a chain through a large record would wait on
 * memory at every step. A first pair has no use for its `first`, which holds the place of its next value. */
bool qs_group_repeats(struct qs_repeats *repeats, struct qs_table *table, const struct qs_pairs *pairs,
                      struct qs_groups *groups)
{
    struct qs_link *links = link_repeats(repeats, table, pairs);
    struct qs_extent *values = qs_reserve_array(&repeats->values, pairs->count, sizeof *values);
    if (!links || !values)
        return false;
    uint32_t taken = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        if (links[i].count == 0) {
            values[links[links[i].first].first++] = pairs->items[i].value;
        } else if (links[i].count > 1) {
            values[taken] = pairs->items[i].value;
            links[i].first = taken + 1;
            taken += links[i].count;
        }
    }
    *groups = (struct qs_groups){links, values};
    return true;
}

bool qs_drop_repeats(struct qs_repeats *repeats, struct qs_table *table, enum qs_dups dups,
                     const struct qs_path_reader *paths, struct qs_pairs *pairs)
{
    if (dups != QS_DUPS_FIRST && dups != QS_DUPS_LAST)
        return true;
    struct qs_link *links = link_repeats(repeats, table, pairs);
    if (!links)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        if (links[i].count > 0 || (paths && qs_key_appends(paths, qs_key(pairs, i)))) {
            links[i].first = (uint32_t)kept; /* now the place that the pair has moved to */
            pairs->items[kept++] = pairs->items[i];
        } else if (dups == QS_DUPS_LAST) {
            pairs->items[links[links[i].first].first].value = pairs->items[i].value;
        }
    }
    pairs->count = kept;
    return true;
}
