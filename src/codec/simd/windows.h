/* Kernels that look for short runs of bytes. Part of algorithms.h. */
#ifndef QS_SIMD_WINDOWS_H
#define QS_SIMD_WINDOWS_H

#include "codec/simd/scan.h"

QS_INLINE uint64_t block_windows(const char *at, const struct qs_windows *windows)
{
    uint64_t misses = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE) {
        lane patterns = splat('\xFF');
        UNROLLED
        for (size_t place = 0; place < QS_WINDOW; place++)
            patterns &= patterns_of(load(at + i + place), &windows->places[place]);
        misses |= bits(equal(patterns, splat(0))) << i;
    }
    return ~misses;
}

/* Hits are rare and not predictable, so the blocks that have one are first listed without a branch. */
static size_t list_windows(struct qs_span text, const struct qs_windows *restrict windows,
                           uint32_t *restrict offsets)
{
    enum { GROUP = 64 };
    uint32_t *end = offsets;
    for (size_t at = 0; at < text.size;) {
        uint64_t hits[GROUP];
        uint32_t starts[GROUP];
        size_t count = 0;
        for (size_t stop = qs_min(at + GROUP * BLOCK, text.size); at < stop; at += BLOCK) {
            uint64_t found = block_windows(text.data + at, windows);
            hits[count] = found;
            starts[count] = (uint32_t)at;
            count += found != 0;
        }
        for (size_t i = 0; i < count; i++)
            end = put_ranks(end, starts[i], hits[i], UINT64_MAX, 2);
    }
    while (end > offsets && end[-1] >= text.size)
        end--;
    return (size_t)(end - offsets);
}

static bool has_pair_or_lone_cr(struct qs_span text, char first, char second)
{
    for (size_t at = 0; at < text.size; at += LANE) {
        lane bytes = load(text.data + at);
        lane next = load(text.data + at + 1);
        uint64_t found = bits((equal(bytes, splat(first)) & equal(next, splat(second))) |
                              (equal(bytes, splat('\r')) & ~equal(next, splat('\n'))));
        if (QS_RARELY(found))
            return at + qs_lowest_bit(found) < text.size;
    }
    return false;
}

#endif
