/* A radix sort in place, a byte at a time. An item's sort key is first its count, inverted, and then each
 * eight bytes of its text in turn, so that few steps have to follow the pointer to the item. */
#include "codec/count/ranking.h"

#include "codec/base/pattern.h"

#include <stdlib.h>

enum {
    FEW_RANKS = 48,
    MOST_WORDS = 12, /* texts that are alike for longer than this are left to qsort, to bound the stack */
    TOP_BYTE = 56,
};

struct range {
    struct qs_rank *ranks;
    size_t count;
    size_t wanted; /* only so many need end in order */
};

/* For ranks whose sort keys are at the same word, and whose earlier words are equal. */
static int compare_ranks(const void *left, const void *right)
{
    const struct qs_rank *a = left;
    const struct qs_rank *b = right;
    if (a->sort_key != b->sort_key)
        return a->sort_key < b->sort_key ? -1 : 1;
    return qs_compare(qs_counts_text(a->item), qs_counts_text(b->item), false);
}

static void sort_by_insertion(struct range range)
{
    for (size_t i = 1; i < range.count; i++) {
        struct qs_rank rank = range.ranks[i];
        size_t place = i;
        for (; place > 0 && compare_ranks(&range.ranks[place - 1], &rank) > 0; place--)
            range.ranks[place] = range.ranks[place - 1];
        range.ranks[place] = rank;
    }
}

static void load_word(struct range range, size_t word)
{
    for (size_t i = 0; i < range.count; i++) {
        __builtin_prefetch(range.ranks[qs_min(i + 16, range.count - 1)].item);
        struct qs_span text = qs_counts_text(range.ranks[i].item);
        text = qs_skip(text, qs_min(8 * word, text.size));
        range.ranks[i].sort_key = __builtin_bswap64(qs_head_word(text.data, text.size));
    }
}

/* The bits in which any two sort keys differ. */
static uint64_t differences(struct range range)
{
    uint64_t bits = 0;
    for (size_t i = 1; i < range.count; i++)
        bits |= range.ranks[i].sort_key ^ range.ranks[0].sort_key;
    return bits;
}

/* Moves the ranks into the order of one byte of their sort keys, and gives where those of each value end. */
static void distribute(struct range range, unsigned shift, size_t ends[256])
{
    size_t next[256];
    memset(ends, 0, 256 * sizeof *ends);
    for (size_t i = 0; i < range.count; i++)
        ends[range.ranks[i].sort_key >> shift & 0xFF]++;
    for (size_t byte = 0, total = 0; byte < 256; byte++) {
        next[byte] = total;
        ends[byte] = total += ends[byte];
    }
    for (size_t byte = 0; byte < 256; byte++) {
        while (next[byte] < ends[byte]) {
            struct qs_rank rank = range.ranks[next[byte]];
            for (size_t home; (home = rank.sort_key >> shift & 0xFF) != byte;) {
                struct qs_rank displaced = range.ranks[next[home]];
                range.ranks[next[home]++] = rank;
                rank = displaced;
            }
            range.ranks[next[byte]++] = rank;
        }
    }
}

/* The sort keys have held `words` words of text so far. */
static void sort(struct range range, size_t words)
{
    uint64_t bits = differences(range);
    for (; bits == 0 && range.count > 1 && words < MOST_WORDS; bits = differences(range))
        load_word(range, words++);
    if (range.count <= FEW_RANKS) {
        sort_by_insertion(range);
        return;
    }
    if (bits == 0) {
        qsort(range.ranks, range.count, sizeof *range.ranks, compare_ranks);
        return;
    }
    size_t ends[256];
    distribute(range, (63 - (unsigned)__builtin_clzll(bits)) & TOP_BYTE, ends);
    for (size_t byte = 0, start = 0; byte < 256 && start < range.wanted; start = ends[byte++])
        if (ends[byte] > start + 1)
            sort((struct range){range.ranks + start, ends[byte] - start, range.wanted - start}, words);
}

const struct qs_rank *qs_rank_items(struct qs_counts *tables, size_t table_count, size_t wanted,
                                    struct qs_buffer *storage)
{
    size_t count = 0;
    for (struct qs_counts *table = tables; table < tables + table_count; table++) {
        if (table->items.failed)
            return NULL;
        qs_buffer_free(&table->slot_storage);
        table->slots = NULL;
        count += table->count;
    }
    struct qs_rank *ranks = qs_reserve_array(storage, count, sizeof *ranks);
    if (!ranks)
        return NULL;
    storage->size = count * sizeof *ranks;
    struct qs_rank *next = ranks;
    for (const struct qs_counts *table = tables; table < tables + table_count; table++)
        for (const struct qs_counted *item = NULL; (item = qs_counts_next(table, item));)
            *next++ = (struct qs_rank){~item->count, item};
    sort((struct range){ranks, count, wanted}, 0);
    return ranks;
}
