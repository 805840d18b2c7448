/* Splits and decodes a batch of queries at once, then hands out the pairs of each in turn. */
#ifndef QS_SPLITTER_H
#define QS_SPLITTER_H

#include "codec/mend.h"
#include "codec/pairs.h"

struct qs_splitting {
    struct qs_syntax syntax;
    struct qs_decoding decoding;
    struct qs_mending mending;
    size_t max_keys; /* 0 for all */
    bool wants_raw;  /* qs_take_raw will be called */
};

struct qs_splitter {
    const struct qs_kernels *kernels;
    struct qs_splitting rules;
    struct qs_mender mender;

    const struct qs_span *queries;
    struct qs_index index;
    size_t decoded_size; /* mended fields follow this much of `text` */
    size_t suspect;      /* the text needs no mending from the last field looked at up to here */
    struct qs_pair *pairs;

    struct qs_buffer text, slices, key_ends, ends, raw_ends, pair_storage;
};

void qs_splitter_init(struct qs_splitter *splitter, const struct qs_kernels *kernels,
                      struct qs_splitting rules);
void qs_splitter_free(struct qs_splitter *splitter);

/* The queries are padded, are followed by no hex digit, and outlive the batch. Their pairs may then
 * be taken once each, in order. What is taken is good until more is. */
enum qs_status qs_split(struct qs_splitter *splitter, const struct qs_span *queries, size_t count);

/* The pairs of query `number`, decoded and mended. */
enum qs_status qs_take_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* The two steps of that, for a caller that needs the bytes between them. */
void qs_take_decoded(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);
enum qs_status qs_mend_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* Adds the pairs of the next query to `pairs`, as if the two were one. */
enum qs_status qs_take_more_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs);

/* Writes each pair as it was given. There are as many as qs_take_decoded gives without max_keys. */
void qs_take_raw(const struct qs_splitter *splitter, size_t number, struct qs_span *raw);

/* All of query `number` as one decoded and mended text. */
enum qs_status qs_take_whole(struct qs_splitter *splitter, size_t number, struct qs_span *text);

#endif
