/* Kernels that count and list line ends, and check them. Part of algorithms.h. */
#ifndef QS_SIMD_LINE_ENDS_H
#define QS_SIMD_LINE_ENDS_H

#include "codec/simd/scan.h"

/* Whether `text` has `first` before `second`, or if not `is_wanted` before another byte. */
QS_INLINE bool has_byte_before(struct qs_span text, char first, char second, bool is_wanted)
{
    for (size_t at = 0; at < text.size; at += LANE) {
        const flags seconds = equal(load(text.data + at + 1), splat(second));
        const uint64_t found =
            bits(equal(load(text.data + at), splat(first)) & (is_wanted ? seconds : ~seconds));
        if (found)
            return at + qs_lowest_bit(found) < text.size;
    }
    return false;
}

static bool has_pair(struct qs_span text, char first, char second)
{
    return has_byte_before(text, first, second, true);
}

QS_INLINE void check_lines(struct qs_span text, char line_end, const struct qs_set *starts,
                           struct qs_line_survey *found)
{
    found->has_lone_cr = found->has_lone_cr || has_byte_before(text, '\r', '\n', false);
    found->has_start = found->has_start ||
                       find_after((struct qs_span){text.data, text.size + 1}, line_end, starts) <= text.size;
}

/* For what is too short for the loop below. */
QS_INLINE void count_few_lines(struct qs_span text, char line_end, const struct qs_set *starts,
                               struct qs_line_survey *found)
{
    if (starts)
        check_lines(text, line_end, starts, found);
    for (size_t at = 0; at < text.size; at += BLOCK)
        found->line_ends +=
            qs_count_bits(block_equal(text.data + at, splat(line_end)) & qs_low_bits(text.size - at));
}

/* Each byte of a lane keeps a count, which is added up before it can overflow. Most stretches hold neither a
 * CR nor a line that could have one of the `starts`, which may be NULL, and cost only that test. */
QS_INLINE struct qs_line_survey count_lines(struct qs_span text, char line_end, const struct qs_set *starts)
{
    enum { STRETCH = 8 * LANE, MOST_STRETCHES = 31 };
    struct qs_line_survey found = {0};
    const size_t unaligned = text.size < STRETCH ? 0 : -(uintptr_t)text.data % LANE;
    count_few_lines(qs_first(text, unaligned), line_end, starts, &found);
    for (text = qs_skip(text, unaligned); text.size >= STRETCH;) {
        lane counts = splat(0);
        for (size_t left = qs_min(text.size / STRETCH, MOST_STRETCHES); left > 0;
             left--, text = qs_skip(text, STRETCH)) {
            flags unusual = equal(splat(0), splat(1));
            UNROLLED
            for (size_t i = 0; i < STRETCH; i += LANE) {
                const lane bytes = load(text.data + i);
                const flags ends = equal(bytes, splat(line_end));
                const lane first = choose(ends, load(text.data + i + 1), splat('a'));
                counts -= choose(ends, splat('\xFF'), splat(0));
                unusual |= ~(within(first, ')', '?') | within(first, '[', '~')) | equal(bytes, splat('\r'));
            }
            if (starts && QS_RARELY(bits(unusual)))
                check_lines(qs_first(text, STRETCH), line_end, starts, &found);
        }
        for (size_t i = 0; i < LANE; i++)
            found.line_ends += counts[i];
    }
    count_few_lines(text, line_end, starts, &found);
    return found;
}

static size_t count_byte(struct qs_span text, char byte)
{
    return count_lines(text, byte, NULL).line_ends;
}

static struct qs_line_survey survey_lines(struct qs_span text, char line_end, const struct qs_set starts[2])
{
    return count_lines(text, line_end, starts);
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
