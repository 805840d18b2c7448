/* Kernels that count and list line ends, and check them. Part of algorithms.h. */
#ifndef QS_SIMD_LINE_ENDS_H
#define QS_SIMD_LINE_ENDS_H

#include "codec/simd/scan.h"

static bool has_pair_or_lone_cr(struct qs_span text, char first, char second)
{
    for (size_t at = 0; at < text.size; at += LANE) {
        const lane bytes = load(text.data + at);
        const lane next = load(text.data + at + 1);
        const uint64_t found = bits((equal(bytes, splat(first)) & equal(next, splat(second))) |
                                    (equal(bytes, splat('\r')) & ~equal(next, splat('\n'))));
        if (found)
            return at + qs_lowest_bit(found) < text.size;
    }
    return false;
}

/* For what is too short for the loop below. */
QS_INLINE void count_few_lines(struct qs_span text, char line_end, const char *pair,
                               struct qs_line_survey *found)
{
    if (pair)
        found->has_pair_or_lone_cr |= has_pair_or_lone_cr(text, pair[0], pair[1]);
    for (size_t at = 0; at < text.size; at += BLOCK)
        found->line_ends +=
            qs_count_bits(block_equal(text.data + at, splat(line_end)) & qs_low_bits(text.size - at));
}

/* Each byte of a lane keeps a count, which is added up before it can overflow. Most stretches hold neither a
 * CR nor the first byte of `pair`, which may be NULL, and cost only that test. */
QS_INLINE struct qs_line_survey count_lines(struct qs_span text, char line_end, const char *pair)
{
    enum { STRETCH = 8 * LANE, MOST_STRETCHES = 31 };
    struct qs_line_survey found = {0};
    const size_t unaligned = text.size < STRETCH ? 0 : -(uintptr_t)text.data % LANE;
    count_few_lines(qs_first(text, unaligned), line_end, pair, &found);
    for (text = qs_skip(text, unaligned); text.size >= STRETCH;) {
        lane counts = splat(0);
        for (size_t left = qs_min(text.size / STRETCH, MOST_STRETCHES); left > 0;
             left--, text = qs_skip(text, STRETCH)) {
            flags starts = equal(splat(0), splat(1));
            UNROLLED
            for (size_t i = 0; i < STRETCH; i += LANE) {
                const lane bytes = load(text.data + i);
                counts -= choose(equal(bytes, splat(line_end)), splat('\xFF'), splat(0));
                starts |= equal(bytes, splat((char)(pair ? pair[0] : '\r'))) | equal(bytes, splat('\r'));
            }
            if (pair && QS_RARELY(bits(starts)) && !found.has_pair_or_lone_cr)
                found.has_pair_or_lone_cr = has_pair_or_lone_cr(qs_first(text, STRETCH), pair[0], pair[1]);
        }
        for (size_t i = 0; i < LANE; i++)
            found.line_ends += counts[i];
    }
    count_few_lines(text, line_end, pair, &found);
    return found;
}

static size_t count_byte(struct qs_span text, char byte)
{
    return count_lines(text, byte, NULL).line_ends;
}

static struct qs_line_survey survey_lines(struct qs_span text, char line_end, char first, char second)
{
    return count_lines(text, line_end, (char[]){first, second});
}

QS_INLINE uint32_t *list_between(const char *text, size_t start, size_t end, char byte, size_t usual,
                                 uint32_t *offsets)
{
    for (size_t at = start; at < end; at += BLOCK)
        offsets = put_ranks(offsets, (uint32_t)at, block_equal(text + at, splat(byte)), UINT64_MAX, usual);
    return offsets;
}

/* The start of the text tells how many to expect in a block. */
static size_t list(struct qs_span text, char byte, uint32_t *offsets)
{
    enum { SAMPLE = 32 * BLOCK, LONG_LINE = 2 * BLOCK };
    uint32_t *end = list_between(text.data, 0, qs_min(text.size, SAMPLE), byte, 3, offsets);
    end = end - offsets > SAMPLE / LONG_LINE ? list_between(text.data, SAMPLE, text.size, byte, 3, end)
                                             : list_between(text.data, SAMPLE, text.size, byte, 1, end);
    while (end > offsets && end[-1] >= text.size)
        end--;
    return (size_t)(end - offsets);
}

static char *crlf_to_lf(struct qs_span text, char *out)
{
    for (size_t at = 0; at < text.size; at += LANE) {
        const lane bytes = load(text.data + at);
        flags crlf = equal(bytes, splat('\r')) & equal(load(text.data + at + 1), splat('\n'));
        uint64_t dropped = bits(crlf) & qs_low_bits(text.size - at - 1);
        out = compress(out, &bytes, ~dropped & qs_low_bits(text.size - at));
    }
    return out;
}

#endif
