/* The decoded pairs of one record: what the splitter gives, and every later stage takes. */
#ifndef QS_PAIRS_H
#define QS_PAIRS_H

#include "codec/base/span.h"

#include <stdint.h>

/* Part of a text. An offset, not a pointer, because repairing a field makes the text grow. */
struct qs_extent {
    uint32_t offset;
    uint32_t size;
};

struct qs_pair {
    struct qs_extent key;
    struct qs_extent value;
};

struct qs_pairs {
    const char *text; /* padded */
    struct qs_pair *items;
    size_t count;
    size_t bytes; /* no less than the sizes of all the fields together */
};

static inline struct qs_span qs_extent_in(const char *text, struct qs_extent field)
{
    return (struct qs_span){text + field.offset, field.size};
}

static inline struct qs_span qs_key(const struct qs_pairs *pairs, size_t index)
{
    return qs_extent_in(pairs->text, pairs->items[index].key);
}

static inline struct qs_span qs_value(const struct qs_pairs *pairs, size_t index)
{
    return qs_extent_in(pairs->text, pairs->items[index].value);
}

#endif
