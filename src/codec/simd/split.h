/* The kernel that splits queries while it decodes them. Part of algorithms.h.
 *
 * Separators are found in the bytes as given, so %26 is data. Their masks are carried through the
 * decoder's compression to become offsets in the decoded text. */
#ifndef QS_SIMD_SPLIT_H
#define QS_SIMD_SPLIT_H

#include "codec/simd/percent.h"
#include "codec/simd/scan.h"

enum { USUAL_PAIRS_IN_BLOCK = 5 };

struct separators {
    uint64_t seps;
    uint64_t eqs;
};

/* Keeps those first bytes that do begin a long separator. `*covered` is where the last sep ended. */
static struct separators confirm(struct separators candidates, struct qs_span query, size_t at,
                                 const struct qs_syntax *syntax, size_t *covered)
{
    struct separators found = {0, 0};
    for (uint64_t rest = candidates.seps | candidates.eqs; rest; rest &= rest - 1) {
        size_t offset = at + qs_lowest_bit(rest);
        if (offset < *covered)
            continue;
        if (qs_starts_with(qs_skip(query, offset), syntax->sep)) {
            found.seps |= rest & -rest;
            *covered = offset + syntax->sep.size;
        } else if (qs_starts_with(qs_skip(query, offset), syntax->eq)) {
            found.eqs |= rest & -rest;
        }
    }
    return found;
}

/* A one added at the start of each pair carries through its key, and lands on the first separator.
 * `*in_key` says whether the next block begins inside a key.
 *
 *     text      a b = c = & d &
 *     ~stops    1 1 . 1 . . 1 .
 *     starts    1 . . . . . 1 .
 *     result    . . 1 . . . . 1 */
QS_INLINE uint64_t key_ends_of(struct separators found, uint64_t *in_key)
{
    uint64_t stops = found.seps | found.eqs;
    uint64_t sum;
    bool carry = __builtin_add_overflow(~stops, found.seps << 1 | *in_key, &sum);
    *in_key = carry | found.seps >> 63;
    return sum & stops;
}

/* `to` holds the ends of what has been written, and `text` the start of the decoded text. */
QS_INLINE void split_query(struct qs_span query, const struct qs_syntax *long_syntax, lane sep, lane eq,
                           struct decoder decoder, const char *text, struct qs_index *to)
{
    uint64_t spilled = 0;
    uint64_t in_key = 1;
    size_t covered = 0;
    for (size_t at = 0; at <= query.size; at += BLOCK) {
        const char *block = query.data + at;
        uint64_t inside = qs_low_bits(query.size - at);
        struct separators found = {block_equal(block, sep) & inside, block_equal(block, eq) & inside};
        if (long_syntax)
            found = confirm(found, query, at, long_syntax, &covered);
        found.seps |= inside + 1; /* the end of the query ends a pair */

        uint32_t base = (uint32_t)(to->text - text);
        uint64_t kept = inside << 1 | 1;
        to->text = decode_block(block, decoder, &kept, &spilled, to->text);
        to->key_ends = put_ranks(to->key_ends, base, key_ends_of(found, &in_key), kept, USUAL_PAIRS_IN_BLOCK);
        to->ends = put_ranks(to->ends, base, found.seps, kept, USUAL_PAIRS_IN_BLOCK);
        if (to->raw_ends)
            to->raw_ends =
                put_ranks(to->raw_ends, (uint32_t)at, found.seps, UINT64_MAX, USUAL_PAIRS_IN_BLOCK);
    }
    to->text[-1] = '&';
}

QS_INLINE void split_queries(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                             bool is_long, struct qs_decoding decoding, struct qs_index index)
{
    struct decoder decoder = decoder_for(decoding);
    lane sep = splat(syntax->sep.data[0]);
    lane eq = splat(syntax->eq.data[0]);
    struct qs_index to = index;
    index.slices[0] = (struct qs_slice){0, 0};
    for (size_t i = 0; i < count; i++) {
        if (queries[i].size > 0)
            split_query(queries[i], is_long ? syntax : NULL, sep, eq, decoder, index.text, &to);
        index.slices[i + 1] =
            (struct qs_slice){(uint32_t)(to.text - index.text), (uint32_t)(to.ends - index.ends)};
    }
}

static void split(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                  struct qs_decoding decoding, const struct qs_index *index)
{
    if (syntax->sep.size > 1 || syntax->eq.size > 1)
        split_queries(queries, count, syntax, true, decoding, *index);
    else
        split_queries(queries, count, syntax, false, decoding, *index);
}

#endif
