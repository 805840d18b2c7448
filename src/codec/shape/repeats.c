#include "codec/shape/repeats.h"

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
        uint32_t previous = qs_slot_item(slots, slot);
        links[i] = (struct qs_link){0, previous != QS_NO_ITEM};
        if (previous != QS_NO_ITEM)
            links[previous].next = (uint32_t)i;
        qs_slot_set(slots, slot, i);
    }
    return true;
}

void qs_drop_repeats(struct qs_pairs *pairs, const struct qs_link *links, bool keep_last,
                     const struct qs_brackets *brackets)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        size_t chosen = i;
        if ((links[i].repeats || links[i].next) &&
            !(brackets && qs_key_appends(brackets, qs_key(pairs, i)))) {
            if (links[i].repeats)
                continue;
            while (keep_last && links[chosen].next)
                chosen = links[chosen].next;
        }
        pairs->items[kept++] = pairs->items[chosen];
    }
    pairs->count = kept;
}
