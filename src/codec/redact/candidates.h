/* Finds where a secret may be, so that other records are only copied, and other values are not opened.
 *
 * Vector code lists each = and :, however it is spelled. Logs repeat their keys, so what the key table
 * said of the bytes before a separator is cached, and most separators cost one look-up. A second search finds
 * the secrets that have no separator: shapes, tuples, options, elements and the passwords of URLs. */
#ifndef QS_CANDIDATES_H
#define QS_CANDIDATES_H

#include "codec/read/hits.h"
#include "codec/redact/secret_keys.h"

/* It starts as zeros. */
struct qs_candidate_filter {
    const struct qs_key_table *keys;
    struct qs_layers layers;
    struct qs_windows separators, others;
    uint32_t shapes[256];     /* by a hash of its window, a bit for each shape */
    struct qs_set word_bytes; /* all others are breaks, before which a key is not expected to go on */
    struct qs_set name_bytes; /* that stand for themselves in a string */
    struct qs_key_cache *cache;
};

void qs_candidate_filter_init(struct qs_candidate_filter *filter, const struct qs_kernels *kernels,
                              const struct qs_key_table *keys);
void qs_candidate_filter_free(struct qs_candidate_filter *filter);

/* The hits in the padded `text`. If memory runs out, `offsets` fails. */
struct qs_hits qs_find_candidates(struct qs_candidate_filter *filter, struct qs_span text,
                                  struct qs_buffer *offsets);

#endif
