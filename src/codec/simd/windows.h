/* Kernels that look for short runs of bytes. Part of algorithms.h. */
#ifndef QS_SIMD_WINDOWS_H
#define QS_SIMD_WINDOWS_H

#include "codec/simd/scan.h"
#include "codec/simd/tag.h"

/* Only the places from `first` up to `last` are looked at. */
QS_INLINE uint64_t block_windows(const char *at, const struct qs_windows *windows, size_t first, size_t last)
{
    uint64_t misses = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE) {
        lane patterns = splat('\xFF');
        UNROLLED
        for (size_t place = first; place < last; place++)
            patterns &= patterns_of(load(at + i + place), &windows->places[place]);
        misses |= bits(equal(patterns, splat(0))) << i;
    }
    return ~misses;
}

/* Hits are not predictable, so the blocks that have one are first noted without a branch. Each goes to a
 * fixed place: on many virtual machines, every load waits for the addresses of the stores before it. */
QS_INLINE size_t list_places(struct qs_span text, const struct qs_windows *restrict windows, size_t first,
                             size_t last, uint32_t *restrict offsets)
{
    enum { GROUP = 64 };
    uint32_t *end = offsets;
    for (size_t at = 0; at < text.size; at += GROUP * BLOCK) {
        uint64_t hits[GROUP];
        uint64_t with_hits = 0;
        const size_t blocks = qs_min(GROUP, (text.size - at + BLOCK - 1) / BLOCK);
        _Pragma("GCC unroll 2") for (size_t i = 0; i < blocks; i++)
        {
            hits[i] = block_windows(text.data + at + i * BLOCK, windows, first, last);
            with_hits |= (uint64_t)(hits[i] != 0) << i;
        }
        const bool is_dense = qs_count_bits(with_hits) > GROUP / 3;
        for (; with_hits; with_hits &= with_hits - 1) {
            const size_t i = qs_lowest_bit(with_hits);
            const uint32_t start = (uint32_t)(at + i * BLOCK);
            end = is_dense ? put_ranks(end, start, hits[i], UINT64_MAX, 4)
                           : put_ranks(end, start, hits[i], UINT64_MAX, 2);
        }
    }
    while (end > offsets && end[-1] >= text.size)
        end--;
    return (size_t)(end - offsets);
}

static bool allows_all(const struct qs_window_place *place)
{
    uint64_t words[4];
    memcpy(words, place->by_nibble, sizeof words);
    return (words[0] & words[1] & words[2] & words[3]) == UINT64_MAX;
}

/* If the outer places allow anything, looking at the inner two is over twice as fast. */
static size_t list_windows(struct qs_span text, const struct qs_windows *restrict windows,
                           uint32_t *restrict offsets)
{
    if (allows_all(&windows->places[0]) && allows_all(&windows->places[QS_WINDOW - 1]))
        return list_places(text, windows, 1, QS_WINDOW - 1, offsets);
    return list_places(text, windows, 0, QS_WINDOW, offsets);
}

/* It may scribble on the next tag. */
QS_INLINE void put_tag(struct qs_tag *tag, const char *at, lookup word_bytes)
{
    uint64_t in_words = 0;
    UNROLLED
    for (size_t i = 0; i < QS_TAG_SIZE; i += LANE)
        in_words |= members_or_high(load(at + i), word_bytes) << i;
    const char *mask = qs_tag_mask(qs_tag_size(((uint32_t)~in_words & UINT32_MAX >> 2) | 1));
    UNROLLED
    for (size_t i = 0; i < QS_TAG_SIZE; i += LANE) {
        const lane bytes = load(at + i) & load(mask + i);
        memcpy((char *)tag + i, &bytes, LANE);
    }
}

QS_INLINE bool is_same_tag(const struct qs_tag *a, const struct qs_tag *b)
{
    uint64_t same = 0;
    UNROLLED
    for (size_t i = 0; i < QS_TAG_SIZE; i += LANE)
        same |= bits(equal(load((const char *)a + i), load((const char *)b + i))) << i;
    return (uint32_t)same == UINT32_MAX;
}

/* Each step for a tag waits for the one before it. With two short loops, more tags are worked on at once. */
static size_t drop_cached_tags(const char *text, uint32_t *offsets, size_t count,
                               const struct qs_set *word_bytes, const struct qs_tag *cache)
{
    enum { GROUP = 256 };
    const lookup wanted = load_lookup(word_bytes);
    struct qs_tag tags[GROUP + 1] __attribute__((aligned(QS_TAG_SIZE)));
    size_t kept = 0;
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t size = qs_min(GROUP, count - first);
#pragma GCC unroll 4
        for (size_t i = 0; i < size; i++)
            put_tag(&tags[i], text + offsets[first + i], wanted);
#pragma GCC unroll 4
        for (size_t i = 0; i < size; i++) {
            const size_t slot = qs_tag_slot(&tags[i]);
            if (QS_RARELY(!is_same_tag(&cache[slot], &tags[i])) && !is_same_tag(&cache[slot ^ 1], &tags[i]))
                offsets[kept++] = offsets[first + i];
        }
    }
    return kept;
}

#endif
