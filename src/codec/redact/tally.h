/* How many values were hidden, and under which keys. All zeros is an empty tally. */
#ifndef QS_TALLY_H
#define QS_TALLY_H

#include "codec/base/span.h"

#include <stdint.h>

enum { QS_MOST_TALLIED_KEYS = 64, QS_LONGEST_TALLIED_KEY = 39 };

struct qs_tallied_key {
    char name[QS_LONGEST_TALLIED_KEY + 1]; /* the end of the key, with ? for all but printable ASCII */
    uint64_t count;
};

/* It keeps the keys that come first in byte order, so the result does not depend on the order of adding. */
struct qs_tally {
    uint64_t total;
    size_t key_count;
    struct qs_tallied_key keys[QS_MOST_TALLIED_KEYS];
};

void qs_tally_add(struct qs_tally *tally, struct qs_span key);
void qs_tally_merge(struct qs_tally *tally, const struct qs_tally *other);

/* Puts the most frequent keys first. Nothing can be added after that. */
void qs_tally_rank(struct qs_tally *tally);

#endif
