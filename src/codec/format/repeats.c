#include "codec/format/repeats.h"

struct wanted_key {
    const struct qs_pairs *pairs;
    struct qs_span key;
};

QS_INLINE bool has_key(const void *context, uint32_t item)
{
    const struct wanted_key *wanted = context;
    return qs_equal_padded(qs_key(wanted->pairs, item), wanted->key);
}

bool qs_link_repeats(struct qs_table *table, const struct qs_pairs *pairs, struct qs_link *links)
{
    struct qs_slots slots;
    if (!qs_table_start(table, pairs->count, &slots))
        return false;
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
    return true;
}

/* A first pair has no use for its `first`, so that holds the place of its key's next value. */
void qs_gather_repeats(const struct qs_pairs *pairs, struct qs_link *links, struct qs_field *values)
{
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
}

static bool stays(const struct qs_pairs *pairs, const struct qs_link *links, size_t item,
                  const struct qs_brackets *brackets)
{
    return links[item].count > 0 || (brackets && qs_key_appends(brackets, qs_key(pairs, item)));
}

void qs_drop_repeats(struct qs_pairs *pairs, const struct qs_link *links, bool keep_last,
                     const struct qs_brackets *brackets)
{
    for (size_t i = 0; keep_last && i < pairs->count; i++)
        if (!stays(pairs, links, i, brackets))
            pairs->items[links[i].first].value = pairs->items[i].value;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (stays(pairs, links, i, brackets))
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}
