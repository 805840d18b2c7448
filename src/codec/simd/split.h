/* The kernel that splits queries while it decodes them. Part of algorithms.h.
 *
 * It goes over the whole batch a block at a time, with a mask of the bytes that are in a query, so no
 * loop depends on the length of a record. Separators are found in the bytes as given, so %26 is data.
 * Their masks are carried through the decoder's compression to become offsets in the decoded text. */
#ifndef QS_SIMD_SPLIT_H
#define QS_SIMD_SPLIT_H

#include "codec/simd/percent.h"
#include "codec/simd/scan.h"

enum { USUAL_PAIRS_IN_BLOCK = 5 };

struct separators {
    uint64_t seps;
    uint64_t eqs;
    uint64_t tails; /* the bytes of a long sep after its first */
};

struct long_separators {
    const struct qs_syntax *syntax;
    const struct qs_span *query; /* the last that was looked in */
    const char *covered;         /* where the last sep ended */
};

/* Keeps those first bytes that do begin a long separator. */
static struct separators confirm(struct separators candidates, const char *block,
                                 struct long_separators *state)
{
    struct separators found = {.tails = state->covered > block ? qs_low_bits((size_t)(state->covered - block))
                                                               : 0};
    for (uint64_t rest = candidates.seps | candidates.eqs; (rest &= ~found.tails); rest &= rest - 1) {
        const char *at = block + qs_lowest_bit(rest);
        while (qs_end(*state->query) <= at)
            state->query++;
        struct qs_span text = qs_between(at, qs_end(*state->query));
        if (qs_starts_with(text, state->syntax->sep)) {
            state->covered = at + state->syntax->sep.size;
            found.seps |= rest & -rest;
            found.tails |= qs_low_bits((size_t)(state->covered - block)) & ~(rest ^ (rest - 1));
        } else if (qs_starts_with(text, state->syntax->eq)) {
            found.eqs |= rest & -rest;
        }
    }
    return found;
}

/* A one added at the start of each pair carries through its key, and lands on the first separator.
 * `*in_key` says whether the next block begins inside a key.
 *
 *     text      a b = c = & d &
 *     ~breaks   1 1 . 1 . . 1 .
 *     starts    1 . . . . . 1 .
 *     result    . . 1 . . . . 1 */
QS_INLINE uint64_t key_ends_of(uint64_t starts, uint64_t breaks, uint64_t *in_key)
{
    uint64_t sum;
    *in_key = __builtin_add_overflow(~breaks, starts, &sum);
    return sum & breaks;
}

static void mark_queries(const struct qs_span *queries, size_t count, struct qs_block *blocks)
{
    const char *text = queries[0].data;
    for (size_t i = 0; i < count; i++) {
        size_t start = (size_t)(queries[i].data - text);
        size_t end = start + queries[i].size;
        uint64_t is_there = queries[i].size > 0;
        blocks[start / BLOCK].query_starts |= is_there << start % BLOCK;
        blocks[end / BLOCK].query_ends |= is_there << end % BLOCK;
    }
}

struct scanner {
    lane sep, eq; /* their first bytes */
    struct decoder decoder;
    struct long_separators *long_separators; /* NULL if both are one byte */
};

/* What one block passes on to the next. */
struct carries {
    uint64_t in_query, in_key, digits_ahead;
    uint64_t empty; /* not 0 once a pair has been empty */
};

struct split_block {
    struct decoded_block decoded;
    uint64_t key_ends, ends;
};

/* Decodes a block and finds its separators. Returns false if no query touches it. */
QS_INLINE bool scan_block(const char *text, const struct qs_block *block, const struct scanner *scanner,
                          struct carries *carries, struct split_block *result)
{
    /* An end minus its start leaves ones from the start up to the end. */
    const uint64_t inside = block->query_ends - block->query_starts - carries->in_query;
    const uint64_t wanted = inside | block->query_ends;
    carries->in_query = inside >> 63;
    if (wanted == 0) {
        carries->digits_ahead = 0;
        return false;
    }
    struct separators found = {block_equal(text, scanner->sep) & inside,
                               block_equal(text, scanner->eq) & inside, 0};
    if (scanner->long_separators)
        found = confirm(found, text, scanner->long_separators);
    const uint64_t starts = block->query_starts | found.seps << 1 | carries->in_key;
    result->ends = found.seps | block->query_ends;
    result->key_ends = key_ends_of(starts, result->ends | found.eqs, &carries->in_key);
    carries->in_key |= found.seps >> 63;
    carries->empty |= starts & result->ends;
    decode_block(text, scanner->decoder, wanted & ~found.tails, &carries->digits_ahead, &result->decoded);
    return true;
}

/* Fills in the text, key_ends and bounds. Returns whether a pair may be empty. */
QS_INLINE bool split_blocks(const char *text, const struct qs_syntax *syntax, struct long_separators *state,
                            struct decoder decoder, struct qs_index index)
{
    const struct scanner scanner = {splat(syntax->sep.data[0]), splat(syntax->eq.data[0]), decoder, state};
    const struct qs_block *const last_block = index.blocks + index.block_count;
    struct carries carries = {0};
    char *out = index.text + 1;
    uint32_t *bounds = index.bounds + 1;
    size_t pairs = 0;
    for (struct qs_block *block = index.blocks; block < last_block;) {
        struct split_block group[BLOCKS_IN_GROUP];
        struct split_block *end = group;
        for (; end < group + BLOCKS_IN_GROUP && block < last_block; block++, text += BLOCK) {
            block->first_pair = pairs;
            if (scan_block(text, block, &scanner, &carries, end)) {
                block->pair_ends = end++->ends;
                pairs += qs_count_bits(block->pair_ends);
            }
        }
        for (const struct split_block *next = group; next < end; next++) {
            const uint32_t base = (uint32_t)(out - index.text);
            const uint64_t kept = next->decoded.kept;
            index.key_ends = put_ranks(index.key_ends, base, next->key_ends, kept, USUAL_PAIRS_IN_BLOCK);
            bounds = put_ranks(bounds, base, next->ends, kept, USUAL_PAIRS_IN_BLOCK);
            out = compress_block(out, &next->decoded);
        }
    }
    return carries.empty || state; /* after a long sep, a pair does not start at its bit in `starts` */
}

static void find_firsts(const struct qs_span *queries, size_t count, struct qs_index index)
{
    const char *text = queries[0].data;
    index.firsts[0] = index.bounds[0] = 0;
    for (size_t i = 0; i < count; i++) {
        size_t end = (size_t)(qs_end(queries[i]) - text);
        const struct qs_block *block = &index.blocks[end / BLOCK];
        size_t next = block->first_pair + qs_count_bits(block->pair_ends << (63 - end % BLOCK));
        index.firsts[i + 1] = (uint32_t)next;
        index.text[index.bounds[next]] = '&'; /* a line end there would seem to need an escape */
    }
}

typedef int32_t quad __attribute__((vector_size(16)));

QS_INLINE quad load_quad(const uint32_t *at)
{
    quad numbers;
    memcpy(&numbers, at, sizeof numbers);
    return numbers;
}

QS_INLINE void interleave(quad a, quad b, quad *low, quad *high)
{
    *low = (quad){a[0], b[0], a[1], b[1]};
    *high = (quad){a[2], b[2], a[3], b[3]};
}

/* Makes four pairs: works out each of their four numbers in a vector, and transposes. */
QS_INLINE void pair_up(const uint32_t *bounds, const uint32_t *key_ends, int32_t eq_size,
                       struct qs_pair *pairs)
{
    quad start = load_quad(bounds) + 1;
    quad end = load_quad(bounds + 1);
    quad key_end = load_quad(key_ends);
    quad lacks_eq = key_end + eq_size > end; /* a sep may also cut a long eq short */
    key_end += (end - key_end) & lacks_eq;
    quad value = key_end + (eq_size & ~lacks_eq);

    quad offsets[2];
    quad sizes[2];
    quad rows[4];
    interleave(start, value, &offsets[0], &offsets[1]);
    interleave(key_end - start, end - value, &sizes[0], &sizes[1]);
    interleave(offsets[0], sizes[0], &rows[0], &rows[1]);
    interleave(offsets[1], sizes[1], &rows[2], &rows[3]);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        memcpy(&pairs[i], &rows[i], sizeof *pairs);
}

static bool split(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                  struct qs_decoding decoding, const struct qs_index *given)
{
    const struct qs_index index = *given;
    const char *text = queries[0].data;
    memset(index.blocks, 0, index.block_count * sizeof *index.blocks);
    mark_queries(queries, count, index.blocks);

    struct long_separators state = {syntax, queries, text};
    bool may_have_empty = syntax->sep.size > 1 || syntax->eq.size > 1
                              ? split_blocks(text, syntax, &state, decoder_for(decoding), index)
                              : split_blocks(text, syntax, NULL, decoder_for(decoding), index);
    find_firsts(queries, count, index);

    const int32_t eq_size = (int32_t)syntax->eq.size;
    for (size_t i = 0, total = index.firsts[count]; i < total; i += 4)
        pair_up(index.bounds + i, index.key_ends + i, eq_size, index.pairs + i);
    uint32_t *raw_ends = index.raw_ends;
    for (uint32_t i = 0; raw_ends && i < index.block_count; i++)
        raw_ends =
            put_ranks(raw_ends, i * BLOCK, index.blocks[i].pair_ends, UINT64_MAX, USUAL_PAIRS_IN_BLOCK);
    return may_have_empty;
}

#endif
