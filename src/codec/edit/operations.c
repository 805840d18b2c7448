#include "codec/edit/operations.h"

#include "codec/edit/sites.h"
#include "codec/edit/sort.h"

#include <stdlib.h>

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

QS_INLINE struct qs_span text_of(const struct qs_edited_query *query, const struct qs_pairs *pairs, size_t i)
{
    return query->texts ? query->texts[i] : qs_between(qs_key(pairs, i).data, qs_end(qs_value(pairs, i)));
}

/* Lists the pairs that are not dropped, under their new names. Where pairs are joined, the separator is one
 * byte. */
QS_INLINE void rename_and_drop(const struct qs_edits *edits, const struct qs_edited_query *query, bool joins,
                               struct qs_entries *entries)
{
    const struct qs_pairs pairs = *query->pairs;
    const bool keeps_all = edits->keeps.count == 0 || query->scope == QS_NAMED_KEYS;
    const bool drops_empty = edits->drops_empty && query->scope != QS_NAMED_KEYS;
    const bool renames = !joins && edits->renames.count > 0;
    struct qs_entry *entry = entries->items;
    const char *joinable = ""; /* where a pair must start to be joined to the last entry */
    bool is_changed = false;
    for (size_t i = 0; i < pairs.count; i++) {
        const size_t rename =
            renames ? qs_key_list_find(&edits->renames.keys, qs_key(&pairs, i)) : QS_NOT_LISTED;
        const struct qs_new_pair *new_key = rename != QS_NOT_LISTED ? &edits->renames.items[rename] : NULL;
        const struct qs_span key = new_key ? new_key->key : qs_key(&pairs, i);
        if (!(keeps_all || qs_is_listed(&edits->keeps, key)) || qs_is_listed(&edits->drops, key) ||
            (query->url.data && qs_is_tracker(&edits->trackers, key, query->url)) ||
            (drops_empty && pairs.items[i].value.size == 0)) {
            is_changed = true;
            continue;
        }
        const struct qs_span text = text_of(query, &pairs, i);
        if (joins && text.data == joinable)
            entry[-1].text.size += 1 + text.size;
        else
            *entry++ = (struct qs_entry){
                .text = text, .key = key, .new_key = new_key, .origin = (uint32_t)(i + 1) & INT32_MAX};
        joinable = qs_end(text) + 1;
        is_changed |= new_key != NULL;
    }
    entries->count = (size_t)(entry - entries->items);
    entries->is_changed = is_changed;
}

static void put_new(struct qs_entries *entries, size_t place, uint32_t origin, const struct qs_new_pair *pair,
                    enum qs_placement placement)
{
    entries->items[place] = (struct qs_entry){
        .text = pair->encoded[placement], .key = pair->key, .origin = origin & INT32_MAX, .is_new = true};
    entries->is_changed = true;
}

enum { REPLACES = 1, ADDS = 2 };

/* Puts each wanted pair in place of the first with its key and drops the others, or adds it if there is
 * none, or both. `seen` has room for a flag for each wanted pair. */
QS_INLINE void assign(const struct qs_new_pairs *wanted, unsigned how, enum qs_placement placement,
                      bool *seen, struct qs_entries *entries)
{
    if (wanted->count == 0)
        return;
    memset(seen, 0, wanted->count);
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const struct qs_entry *entry = &entries->items[i];
        size_t number = qs_key_list_find(&wanted->keys, entry->key);
        number = number != QS_NOT_LISTED && wanted->items[number].is_pattern ? QS_NOT_LISTED : number;
        const bool is_replaced = number != QS_NOT_LISTED && how & REPLACES;
        if (is_replaced && seen[number]) {
            entries->is_changed = true;
            continue;
        }
        if (is_replaced && (entry->new_key || entry->new_value ||
                            !qs_equal(entry->text, wanted->items[number].encoded[placement])))
            put_new(entries, count, entry->origin, &wanted->items[number], placement);
        else if (count < i)
            entries->items[count] = *entry;
        if (number != QS_NOT_LISTED)
            seen[number] = true;
        count++;
    }
    entries->count = count;

    /* A key that is wanted twice gets its last value, at its first place. */
    for (size_t i = 0; how & ADDS && i < wanted->count; i++) {
        size_t number = qs_key_list_find(&wanted->keys, wanted->items[i].key);
        if (!seen[number])
            put_new(entries, entries->count++, 0, &wanted->items[number], placement);
        seen[number] = true;
    }
}

static int by_key_and_place(const void *left, const void *right)
{
    const struct qs_entry *a = *(struct qs_entry *const *)left;
    const struct qs_entry *b = *(struct qs_entry *const *)right;
    const int order = qs_compare(a->key, b->key, false);
    return order ? order : (a > b) - (a < b);
}

/* Gives the first pair of each key that matches a pattern its new value, and drops the others. Returns false
 * if memory ran out. */
static bool replace_by_patterns(const struct qs_new_pairs *wanted, const struct qs_edited_query *query,
                                struct qs_buffer *scratch, struct qs_entries *entries)
{
    struct qs_entry **matched =
        (struct qs_entry **)qs_reserve_array(scratch, entries->count, sizeof(struct qs_entry *));
    if (!matched)
        return false;
    size_t count = 0;
    for (struct qs_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        const size_t number = qs_key_list_find(&wanted->keys, entry->key);
        if (number == QS_NOT_LISTED || !wanted->items[number].is_pattern)
            continue;
        const struct qs_span old = qs_skip(entry->text, qs_find_byte(entry->text, query->eq));
        if (!qs_equal(old, wanted->items[number].encoded[query->placement]))
            entry->new_value = &wanted->items[number];
        entries->is_changed |= entry->new_value != NULL;
        matched[count++] = entry;
    }
    qsort((void *)matched, count, sizeof(struct qs_entry *), by_key_and_place);
    for (size_t i = 1; i < count; i++)
        if (qs_equal(matched[i - 1]->key, matched[i]->key))
            matched[i]->text.data = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].text.data)
            entries->items[kept++] = entries->items[i];
    entries->is_changed |= kept < entries->count;
    entries->count = kept;
    return true;
}

bool qs_apply_edits(const struct qs_edits *edits, const struct qs_edited_query *query,
                    struct qs_operations_storage *storage, struct qs_entries *entries)
{
    struct qs_edits only_trackers;
    if (QS_RARELY(query->scope == QS_ONLY_TRACKERS)) {
        only_trackers = (struct qs_edits){.trackers = edits->trackers};
        edits = &only_trackers;
    }
    const size_t wanted = edits->replacements.count + edits->sets.count + edits->defaults.count;
    *entries = (struct qs_entries){
        .items = qs_reserve_array(&storage->entries, query->pairs->count + wanted + edits->additions.count,
                                  sizeof *entries->items)};
    bool *seen = qs_reserve_array(&storage->seen, wanted, sizeof *seen);
    if (!entries->items || !seen)
        return false;

    /* Joined pairs have one key, so no step that looks at keys may follow. */
    if (query->may_join && wanted + edits->renames.count == 0 && !edits->sorts && !edits->is_canonical)
        rename_and_drop(edits, query, true, entries);
    else
        rename_and_drop(edits, query, false, entries);
    assign(&edits->replacements, REPLACES, query->placement, seen, entries);
    if (QS_RARELY(edits->replacements.keys.exact_count < edits->replacements.count) &&
        !replace_by_patterns(&edits->replacements, query, &storage->sorted, entries))
        return false;
    const bool gets_all = query->scope == QS_ALL_OPERATIONS;
    if (gets_all) {
        assign(&edits->sets, REPLACES | ADDS, query->placement, seen, entries);
        assign(&edits->defaults, ADDS, query->placement, seen, entries);
        for (size_t i = 0; i < edits->additions.count; i++)
            put_new(entries, entries->count++, 0, &edits->additions.items[i], query->placement);
    }
    if (gets_all && edits->is_canonical)
        return qs_sort_canonically(entries, query->eq, storage);
    return !edits->sorts || query->scope == QS_NAMED_KEYS || qs_sort_by_key(entries, storage);
}
