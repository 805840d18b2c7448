/* The kernels that split queries, and decode them or leave them in place. Part of algorithms.h.
 *
 * Each goes over the whole batch a block at a time, with a mask of the bytes that are in a query, so no
 * loop depends on the length of a record. Separators are found in the bytes as given, so %26 is data.
 * Their masks are carried through the decoder's compression to become offsets in the decoded text. */
#ifndef QS_SIMD_SPLIT_H
#define QS_SIMD_SPLIT_H

#include "codec/simd/percent.h"
#include "codec/simd/scan.h"

/* Each of these costs time in every block, and a block with more costs a mispredicted branch. */
enum { USUAL_PAIRS_IN_BLOCK = 4 };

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

static void start_index(const struct qs_span *queries, size_t count, const struct qs_index *index)
{
    struct qs_block *blocks = index->blocks;
    memset(blocks, 0, index->block_count * sizeof *blocks);
    index->firsts[0] = index->bounds[0] = 0;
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
    lane sep, eq;                            /* their first bytes */
    struct long_separators *long_separators; /* NULL if both are one byte */
};

/* What one block passes on to the next. */
struct carries {
    uint64_t in_query, in_key;
    uint64_t empty; /* not 0 once a pair has been empty */
};

/* The parts of the pairs in one block. */
struct parts {
    uint64_t wanted; /* the bytes of the queries and the one after each, without the tails of long seps */
    uint64_t keys, key_ends, ends;
};

/* Returns false if no query touches the block.
 *
 * A one added at the start of each pair carries through its key, and lands on the first separator:
 *
 *     text      a b = c = & d &
 *     ~breaks   1 1 . 1 . . 1 .
 *     starts    1 . . . . . 1 .
 *     sum       . . 1 1 . . . 1 */
QS_INLINE bool find_parts(const char *text, const struct qs_block *block, const struct scanner *scanner,
                          struct carries *carries, struct parts *parts)
{
    /* An end minus its start leaves ones from the start up to the end. */
    const uint64_t inside = block->query_ends - block->query_starts - carries->in_query;
    carries->in_query = inside >> 63;
    if ((inside | block->query_ends) == 0)
        return false;
    struct separators found = {block_equal(text, scanner->sep) & inside,
                               block_equal(text, scanner->eq) & inside, 0};
    if (scanner->long_separators)
        found = confirm(found, text, scanner->long_separators);
    const uint64_t starts = block->query_starts | found.seps << 1 | carries->in_key;
    const uint64_t ends = found.seps | block->query_ends;
    const uint64_t breaks = ends | found.eqs;
    uint64_t sum;
    carries->in_key = __builtin_add_overflow(~breaks, starts, &sum) | found.seps >> 63;
    carries->empty |= starts & ends;
    *parts = (struct parts){(inside | block->query_ends) & ~found.tails, ~breaks & ~sum, sum & breaks, ends};
    return true;
}

struct split_block {
    struct decoded_block decoded;
    uint64_t key_ends, ends;
};

/* Fills in the text, key_ends and bounds. Returns whether a pair may be empty. */
QS_INLINE bool split_blocks(const char *text, const struct qs_syntax *syntax, struct long_separators *state,
                            struct decoder decoder, struct qs_index index)
{
    const struct scanner scanner = {splat(syntax->sep.data[0]), splat(syntax->eq.data[0]), state};
    const struct qs_block *const last_block = index.blocks + index.block_count;
    struct carries carries = {0};
    uint64_t digits_ahead = 0;
    char *out = index.text + 1;
    uint32_t *bounds = index.bounds + 1;
    size_t pairs = 0;
    for (struct qs_block *block = index.blocks; block < last_block;) {
        struct split_block group[BLOCKS_IN_GROUP];
        struct split_block *end = group;
        for (; end < group + BLOCKS_IN_GROUP && block < last_block; block++, text += BLOCK) {
            block->first_pair = pairs;
            struct parts parts;
            if (!find_parts(text, block, &scanner, &carries, &parts)) {
                digits_ahead = 0;
                continue;
            }
            decode_block(text, decoder, parts.wanted, &digits_ahead, &end->decoded);
            end->key_ends = parts.key_ends;
            end++->ends = block->pair_ends = parts.ends;
            pairs += qs_count_bits(parts.ends);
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

/* The number of the first pair after a query that ends at the offset `end`. */
QS_INLINE uint32_t pairs_up_to(const struct qs_block *blocks, size_t end)
{
    const struct qs_block *block = &blocks[end / BLOCK];
    return (uint32_t)block->first_pair + qs_count_bits(block->pair_ends << (63 - end % BLOCK));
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

static void make_pairs(struct qs_index index, size_t count, size_t eq_size)
{
    for (size_t i = 0; i < count; i += 4)
        pair_up(index.bounds + i, index.key_ends + i, (int32_t)eq_size, index.pairs + i);
}

static bool split(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                  struct qs_decoding decoding, const struct qs_index *given)
{
    const struct qs_index index = *given;
    const char *text = queries[0].data;
    start_index(queries, count, given);

    struct long_separators state = {syntax, queries, text};
    bool may_have_empty = syntax->sep.size > 1 || syntax->eq.size > 1
                              ? split_blocks(text, syntax, &state, decoder_for(decoding), index)
                              : split_blocks(text, syntax, NULL, decoder_for(decoding), index);
    for (size_t i = 0; i < count; i++) {
        index.firsts[i + 1] = pairs_up_to(index.blocks, (size_t)(qs_end(queries[i]) - text));
        index.text[index.bounds[index.firsts[i + 1]]] = '&'; /* a line end would seem to need an escape */
    }
    make_pairs(index, index.firsts[count], syntax->eq.size);
    uint32_t *raw_ends = index.raw_ends;
    for (uint32_t i = 0; raw_ends && i < index.block_count; i++)
        raw_ends =
            put_ranks(raw_ends, i * BLOCK, index.blocks[i].pair_ends, UINT64_MAX, USUAL_PAIRS_IN_BLOCK);
    return may_have_empty;
}

static struct qs_split_in_place split_in_place(const struct qs_span *queries, size_t count,
                                               const struct qs_syntax *syntax, const struct qs_index *given)
{
    const struct qs_index index = *given;
    const struct scanner scanner = {splat(syntax->sep.data[0]), splat(syntax->eq.data[0]), NULL};
    const char *const text = queries[0].data;
    start_index(queries, count, given);

    struct carries carries = {0};
    uint64_t encoded_keys = 0;
    size_t pairs = 0;
    uint32_t *key_ends = index.key_ends;
    uint32_t at = 0;
    for (struct qs_block *block = index.blocks; block < index.blocks + index.block_count;
         block++, at += BLOCK) {
        struct parts parts;
        block->first_pair = pairs;
        if (!find_parts(text + at, block, &scanner, &carries, &parts))
            continue;
        encoded_keys |= parts.keys & block_either(text + at, splat('%'), splat('+'));
        key_ends = put_ranks(key_ends, at, parts.key_ends, UINT64_MAX, USUAL_PAIRS_IN_BLOCK);
        put_ranks(index.bounds + 1 + pairs, at, parts.ends, UINT64_MAX, USUAL_PAIRS_IN_BLOCK);
        block->pair_ends = parts.ends;
        pairs += qs_count_bits(parts.ends);
    }
    make_pairs(index, pairs, 1);

    /* A query's first key starts with it, not at the last bound. An empty query's change is overwritten. */
    for (size_t i = 0, first = 0; i < count; i++) {
        const uint32_t start = (uint32_t)(queries[i].data - text);
        index.pairs[first].key = (struct qs_extent){start, index.key_ends[first] - start};
        first = index.firsts[i + 1] = pairs_up_to(index.blocks, start + queries[i].size);
    }
    return (struct qs_split_in_place){carries.empty != 0, encoded_keys != 0};
}

#endif
