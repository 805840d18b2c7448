/* Spares the splitter those queries that cannot hold a wanted key, judged before they are decoded. */
#ifndef QS_KEY_FILTER_H
#define QS_KEY_FILTER_H

#include "codec/base/pattern.h"
#include "codec/split/splitter.h"

struct qs_sieve {
    const struct qs_kernels *kernels;
    const struct qs_pattern *keys;
    size_t key_count;
    struct qs_set starts[2]; /* the first and second bytes that a wanted pair can have, as it is given */
    char sep;
    bool trims; /* also cut off the pairs before the first that may be wanted */
};

/* Returns NULL instead of `sieve` if every query has to be decoded: it may be refused for any of its
 * bytes, or a wanted key cannot be told by its first bytes. */
const struct qs_sieve *qs_sieve_init(struct qs_sieve *sieve, const struct qs_splitter *splitter,
                                     const struct qs_pattern *keys, size_t key_count, bool trims);

/* Empties or trims the queries, which lie in order in one padded text. No wanted pair is lost, but
 * others may stay. */
void qs_sift(const struct qs_sieve *sieve, struct qs_span *queries, size_t count);

#endif
