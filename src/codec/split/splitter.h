/* Splits and decodes a batch of queries at once, then hands out the pairs of each in turn. */
#ifndef QS_SPLITTER_H
#define QS_SPLITTER_H

#include "codec/base/pairs.h"
#include "codec/text/repair.h"

struct qs_splitting {
    struct qs_syntax syntax;
    struct qs_decoding decoding;
    struct qs_repair_rules repair;
    size_t max_keys;     /* 0 for all */
    bool wants_raw;      /* qs_take_raw will be called */
    bool keeps_encoded;  /* the pairs are neither decoded nor repaired: a later stage does both */
    bool decodes_lazily; /* values may be left encoded, so they must be read with qs_decoded_value */
};

struct qs_splitter {
    const struct qs_kernels *kernels;
    struct qs_splitting rules;
    struct qs_repairer repairer;

    const struct qs_span *queries;
    struct qs_index index;
    const char *pair_text;  /* that of `text`, or of the queries themselves */
    bool wants_all_values;  /* set for a batch where decoding lazily would save nothing */
    bool is_in_place;       /* the batch was not decoded */
    unsigned eager_batches; /* how many more are decoded without first trying to leave them in place */
    struct qs_stops *stops; /* the places in the text that may need repair, from the current one on */
    size_t next_repair;     /* the first of them, or an offset past every pair */
    bool filters_pairs;     /* some of the index's pairs may have to be left out, or their query refused */

    struct qs_buffer text, stop_list, blocks, bounds, key_ends, raw_ends, pairs, firsts;
    struct qs_buffer value; /* the last that qs_decoded_value decoded */
    struct qs_set encoded;  /* the bytes that decoding may change */
};

void qs_splitter_init(struct qs_splitter *splitter, const struct qs_kernels *kernels,
                      struct qs_splitting rules);
void qs_splitter_free(struct qs_splitter *splitter);

/* The queries lie in order in one padded text, which outlives the batch, and no byte next to one is % or
 * a hex digit. Their pairs may then be taken once each, in order. Taken pairs are valid until the next. */
enum qs_status qs_split(struct qs_splitter *splitter, const struct qs_span *queries, size_t count);

/* Adds the pairs of query `number` to `pairs`, which are the last that were taken. */
enum qs_status qs_take_more_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* Pairs that end before this offset of the text are right as the index has them. */
static inline size_t qs_ready_end(const struct qs_splitter *splitter)
{
    return splitter->filters_pairs ? 0 : splitter->next_repair;
}

static inline bool qs_is_ready(const struct qs_splitter *splitter, size_t number)
{
    return splitter->index.bounds[splitter->index.firsts[number + 1]] < qs_ready_end(splitter);
}

/* The pairs of the queries from `number` up to `end`, as the index has them. */
QS_INLINE struct qs_pairs qs_indexed_pairs(const struct qs_splitter *splitter, size_t number, size_t end)
{
    const struct qs_index *index = &splitter->index;
    const size_t first = index->firsts[number];
    const size_t last = index->firsts[end];
    return (struct qs_pairs){splitter->pair_text, index->pairs + first, last - first,
                             index->bounds[last] - index->bounds[first]};
}

/* The pairs of query `number`, decoded and repaired. */
QS_INLINE enum qs_status qs_take_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    const bool is_ready = qs_is_ready(splitter, number);
    *pairs = qs_indexed_pairs(splitter, number, number + 1);
    if (!QS_RARELY(!is_ready))
        return QS_OK;
    pairs->count = pairs->bytes = 0;
    return qs_take_more_pairs(splitter, number, pairs);
}

/* The two steps of that, for a caller that needs the bytes between them. */
void qs_take_decoded(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);
enum qs_status qs_repair_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* For qs_decoded_value, in a batch that was left encoded. */
struct qs_span qs_decode_late(struct qs_splitter *splitter, struct qs_span value);

/* The value of a pair of this batch: padded, and valid until the next call. If memory runs out, it is empty,
 * and `splitter->value.failed` is set. */
static inline struct qs_span qs_decoded_value(struct qs_splitter *splitter, const struct qs_pairs *pairs,
                                              size_t index)
{
    return splitter->is_in_place ? qs_decode_late(splitter, qs_value(pairs, index)) : qs_value(pairs, index);
}

/* Writes each pair as it was given. There are as many as qs_take_decoded gives without max_keys. */
void qs_take_raw(const struct qs_splitter *splitter, size_t number, struct qs_span *raw);

#endif
