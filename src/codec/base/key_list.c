#include "codec/base/key_list.h"

#include <stdlib.h>

/* Up to this many, each has a bit in a mask. More need a binary search. */
enum { FEW_KEYS = 64 };

void qs_key_list_add(struct qs_key_list *list, struct qs_pattern pattern, size_t number)
{
    struct qs_listed_key item = {pattern, number};
    qs_append(&list->storage, (struct qs_span){(const char *)&item, sizeof item});
    list->items = (struct qs_listed_key *)(void *)list->storage.data;
    list->count = list->storage.size / sizeof item;
    list->exact_count += qs_pattern_is_exact(&pattern);
}

void qs_key_list_add_parts(struct qs_key_list *list, struct qs_span text, bool ignores_case)
{
    qs_key_list_add(list, qs_pattern_with_case(qs_pattern_with_stars(text), ignores_case), 0);
    for (struct qs_span rest = text; rest.size > 0;) {
        const struct qs_span part = qs_take_pattern(&rest);
        if (part.size > 0 && qs_holds_byte(text, ','))
            qs_key_list_add(list, qs_pattern_with_case(qs_pattern_with_stars(part), ignores_case), 0);
    }
}

static int in_search_order(const void *left, const void *right)
{
    const struct qs_listed_key *a = left;
    const struct qs_listed_key *b = right;
    int order = qs_pattern_is_exact(&b->pattern) - qs_pattern_is_exact(&a->pattern);
    order = order ? order : qs_compare(a->pattern.text, b->pattern.text, a->pattern.ignores_case);
    return order ? order : (a->number < b->number) - (a->number > b->number);
}

bool qs_key_list_finish(struct qs_key_list *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, in_search_order);
    for (size_t i = 0; i < list->count; i++) {
        const struct qs_pattern *pattern = &list->items[i].pattern;
        const uint64_t sizes = (qs_pattern_is_exact(pattern) ? 1 : UINT64_MAX)
                               << qs_min(pattern->prefix_size, 63);
        for (unsigned byte = 0; byte < 256; byte++) {
            if (((byte ^ pattern->head) & pattern->head_mask & 0xFF) != 0)
                continue;
            list->sizes[byte] |= sizes;
            list->candidates[byte] |= i < FEW_KEYS ? (uint64_t)1 << i : 0;
        }
    }
    return !list->storage.failed;
}

void qs_key_list_free(struct qs_key_list *list)
{
    qs_buffer_free(&list->storage);
}

/* The first exact pattern that does not come before `key`. */
static size_t lower_bound(const struct qs_key_list *list, struct qs_span key)
{
    size_t low = 0;
    for (size_t high = list->exact_count; low < high;) {
        size_t middle = (low + high) / 2;
        const struct qs_pattern *pattern = &list->items[middle].pattern;
        if (qs_compare(pattern->text, key, pattern->ignores_case) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

QS_OUTLINE size_t search_many(const struct qs_key_list *list, struct qs_span key)
{
    const size_t place = lower_bound(list, key);
    if (place < list->exact_count && qs_matches(&list->items[place].pattern, key))
        return list->items[place].number;
    for (size_t i = list->exact_count; i < list->count; i++)
        if (qs_matches(&list->items[i].pattern, key))
            return list->items[i].number;
    return QS_NOT_LISTED;
}

size_t qs_key_list_search(const struct qs_key_list *list, struct qs_span key)
{
    if (list->count > FEW_KEYS)
        return search_many(list, key);
    for (uint64_t rest = list->candidates[(uint8_t)key.data[0]]; rest; rest &= rest - 1)
        if (qs_matches(&list->items[qs_lowest_bit(rest)].pattern, key))
            return list->items[qs_lowest_bit(rest)].number;
    return QS_NOT_LISTED;
}
