#include "codec/edit/operations.h"

#include "codec/edit/sort.h"

bool qs_edits_add_pairs(const struct qs_edits *edits)
{
    return edits->sets.count + edits->defaults.count + edits->additions.count > 0;
}

bool qs_edits_name_all_keys(const struct qs_edits *edits)
{
    return !qs_edits_add_pairs(edits) && edits->keeps.count == 0 && !edits->drops_empty && !edits->sorts &&
           !edits->is_canonical;
}

void qs_operations_storage_free(struct qs_operations_storage *storage)
{
    qs_buffer_free(&storage->entries);
    qs_buffer_free(&storage->sorted);
    qs_buffer_free(&storage->sort_keys);
    qs_buffer_free(&storage->seen);
}

/* Lists the pairs that are not dropped, under their new names. */
static void rename_and_drop(const struct qs_edits *edits, const struct qs_edited_query *query,
                            struct qs_entries *entries)
{
    const struct qs_pairs pairs = *query->pairs;
    const bool keeps_all = edits->keeps.count == 0 || query->scope == QS_NAMED_KEYS;
    const bool drops_empty = edits->drops_empty && query->scope != QS_NAMED_KEYS;
    const bool renames = edits->renames.count > 0;
    struct qs_entry *entry = entries->items;
    for (size_t i = 0; i < pairs.count; i++) {
        *entry = (struct qs_entry){.text = query->texts[i], .key = qs_key(&pairs, i)};
        size_t rename = renames ? qs_key_list_find(&edits->renames.keys, entry->key) : QS_NOT_LISTED;
        if (rename != QS_NOT_LISTED) {
            entry->new_key = &edits->renames.items[rename];
            entry->key = entry->new_key->key;
            entries->is_changed = true;
        }
        entry += (keeps_all || qs_is_listed(&edits->keeps, entry->key)) &&
                 !qs_is_listed(&edits->drops, entry->key) && !qs_is_listed(&edits->trackers, entry->key) &&
                 !(drops_empty && pairs.items[i].value.size == 0);
    }
    entries->count = (size_t)(entry - entries->items);
    entries->is_changed |= entries->count != pairs.count;
}

static struct qs_entry new_entry(const struct qs_new_pair *pair, enum qs_surroundings surroundings)
{
    return (struct qs_entry){.text = pair->encoded[surroundings], .key = pair->key, .is_new = true};
}

static void add(struct qs_entries *entries, struct qs_entry entry)
{
    entries->items[entries->count++] = entry;
    entries->is_changed = true;
}

enum { REPLACES = 1, ADDS = 2 };

/* Puts each wanted pair in place of the first with its key and drops the others, or adds it if there is
 * none, or both. `seen` has room for a flag for each wanted pair. */
static void assign(const struct qs_new_pairs *wanted, unsigned how, enum qs_surroundings surroundings,
                   bool *seen, struct qs_entries *entries)
{
    if (wanted->count == 0)
        return;
    memset(seen, 0, wanted->count);
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        struct qs_entry entry = entries->items[i];
        size_t number = qs_key_list_find(&wanted->keys, entry.key);
        bool is_replaced = number != QS_NOT_LISTED && how & REPLACES;
        if (is_replaced && seen[number]) {
            entries->is_changed = true;
            continue;
        }
        if (is_replaced &&
            (entry.new_key || !qs_equal(entry.text, wanted->items[number].encoded[surroundings]))) {
            entry = new_entry(&wanted->items[number], surroundings);
            entries->is_changed = true;
        }
        if (number != QS_NOT_LISTED)
            seen[number] = true;
        entries->items[count++] = entry;
    }
    entries->count = count;

    /* A key that is wanted twice gets its last value, at its first place. */
    for (size_t i = 0; how & ADDS && i < wanted->count; i++) {
        size_t number = qs_key_list_find(&wanted->keys, wanted->items[i].key);
        if (!seen[number])
            add(entries, new_entry(&wanted->items[number], surroundings));
        seen[number] = true;
    }
}

bool qs_apply_edits(const struct qs_edits *edits, const struct qs_edited_query *query,
                    struct qs_operations_storage *storage, struct qs_entries *entries)
{
    const size_t wanted = edits->replacements.count + edits->sets.count + edits->defaults.count;
    *entries = (struct qs_entries){
        .items = qs_reserve_array(&storage->entries, query->pairs->count + wanted + edits->additions.count,
                                  sizeof *entries->items)};
    bool *seen = qs_reserve_array(&storage->seen, wanted, sizeof *seen);
    if (!entries->items || !seen)
        return false;

    rename_and_drop(edits, query, entries);
    assign(&edits->replacements, REPLACES, query->surroundings, seen, entries);
    const bool gets_all = query->scope == QS_ALL_OPERATIONS;
    if (gets_all) {
        assign(&edits->sets, REPLACES | ADDS, query->surroundings, seen, entries);
        assign(&edits->defaults, ADDS, query->surroundings, seen, entries);
        for (size_t i = 0; i < edits->additions.count; i++)
            add(entries, new_entry(&edits->additions.items[i], query->surroundings));
    }
    if (gets_all && edits->is_canonical)
        return qs_sort_canonically(entries, query->eq, storage);
    return !edits->sorts || query->scope == QS_NAMED_KEYS || qs_sort_by_key(entries, storage);
}
