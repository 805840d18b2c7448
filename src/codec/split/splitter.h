/* Splits and decodes a batch of queries at once, then hands out the pairs of each in turn. */
#ifndef QS_SPLITTER_H
#define QS_SPLITTER_H

#include "codec/base/pairs.h"
#include "codec/text/repair.h"

struct qs_splitting {
    struct qs_syntax syntax;
    struct qs_decoding decoding;
    struct qs_repair_rules repair;
    size_t max_keys; /* 0 for all */
    bool wants_raw;  /* qs_take_raw will be called */
    bool keeps_encoded; /* the pairs are neither decoded nor repaired: a later stage does both */
};

struct qs_splitter {
    const struct qs_kernels *kernels;
    struct qs_splitting rules;
    struct qs_repairer repairer;

    const struct qs_span *queries;
    struct qs_index index;
    size_t decoded_size; /* repaired fields follow this much of `text` */
    size_t suspect;      /* the text needs no repair from the last field looked at up to here */
    bool is_choosy;      /* some of the index's pairs may have to be left out, or their query refused */

    struct qs_buffer text, blocks, bounds, key_ends, raw_ends, pairs, firsts;
};

void qs_splitter_init(struct qs_splitter *splitter, const struct qs_kernels *kernels,
                      struct qs_splitting rules);
void qs_splitter_free(struct qs_splitter *splitter);

/* The queries lie in order in one padded text, which outlives the batch, and no byte next to one is % or
 * a hex digit. Their pairs may then be taken once each, in order. What is taken is good until more is. */
enum qs_status qs_split(struct qs_splitter *splitter, const struct qs_span *queries, size_t count);

/* Adds the pairs of query `number` to `pairs`, which are the last that were taken. */
enum qs_status qs_take_more_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* The pairs of query `number`, decoded and repaired. Most are good as the index has them. */
QS_INLINE enum qs_status qs_take_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    const struct qs_index *index = &splitter->index;
    size_t first = index->firsts[number];
    size_t last = index->firsts[number + 1];
    size_t end = index->bounds[last];
    *pairs = (struct qs_pairs){splitter->text.data, index->pairs + first, last - first,
                               end - index->bounds[first]};
    if (!QS_RARELY(splitter->suspect <= end || splitter->is_choosy))
        return QS_OK;
    pairs->count = pairs->bytes = 0;
    return qs_take_more_pairs(splitter, number, pairs);
}

/* The two steps of that, for a caller that needs the bytes between them. */
void qs_take_decoded(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);
enum qs_status qs_repair_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* Writes each pair as it was given. There are as many as qs_take_decoded gives without max_keys. */
void qs_take_raw(const struct qs_splitter *splitter, size_t number, struct qs_span *raw);

#endif
