/* Cuts a key of the form name[a][b] into its names. Inline, because it runs for every pair. */
#ifndef QS_PATH_H
#define QS_PATH_H

#include "codec/base/pairs.h"
#include "codec/base/status.h"
#include "codec/base/word.h"
#include "codec/simd/kernels.h"

struct qs_brackets {
    const struct qs_kernels *kernels;
    struct qs_set set;
};

static inline void qs_brackets_init(struct qs_brackets *brackets, const struct qs_kernels *kernels)
{
    *brackets = (struct qs_brackets){.kernels = kernels};
    qs_set_add_each(&brackets->set, "[]");
}

struct qs_path {
    size_t count; /* names past QS_MAX_DEPTH are only counted */
    struct qs_field names[QS_MAX_DEPTH + 1];
};

/* The offset of the first bracket of either kind from `from` on, or key.size. `*near` has a bit for each
 * of those that the last look found, from the same place. */
QS_INLINE size_t qs_next_bracket(const struct qs_brackets *brackets, struct qs_span key, size_t from,
                                 uint64_t *near)
{
    if (QS_RARELY(*near == 0))
        return from + brackets->kernels->find(qs_skip(key, from), &brackets->set);
    size_t gap = qs_lowest_bit(*near);
    *near = *near >> gap >> 1;
    return qs_min(from + gap, key.size);
}

/* Reads a key of the form name[a][b], less its first `known` bytes, which are names and end before a [.
 * Returns false for a key of any other form. `text` is padded. */
QS_INLINE bool qs_read_path(const struct qs_brackets *brackets, const char *text, struct qs_field field,
                            size_t known, struct qs_path *path)
{
    struct qs_span key = qs_field_in(text, field);
    uint64_t near = brackets->kernels->match(key.data + known, &brackets->set);
    size_t open = qs_next_bracket(brackets, key, known, &near);
    while (QS_RARELY(key.data[open] == ']') && open < key.size)
        open = qs_next_bracket(brackets, key, open + 1, &near);
    if (open == 0 || open == key.size)
        return false;

    path->names[0] = (struct qs_field){field.offset, (uint32_t)open};
    size_t count = known == 0;
    do {
        size_t close = qs_next_bracket(brackets, key, open + 1, &near);
        if (close == key.size || key.data[open] != '[' || key.data[close] != ']')
            return false;
        path->names[qs_min(count++, QS_MAX_DEPTH)] =
            (struct qs_field){field.offset + (uint32_t)open + 1, (uint32_t)(close - open - 1)};
        open = close + 1;
        near >>= 1; /* past the next [, which the next turn checks */
    } while (open < key.size);
    path->count = count;
    return true;
}

/* Whether the padded `key` has a [] in its path, so that each use of it adds an element. */
static inline bool qs_key_appends(const struct qs_brackets *brackets, struct qs_span key)
{
    struct qs_path path;
    return qs_read_path(brackets, key.data, (struct qs_field){0, (uint32_t)key.size}, 0, &path) &&
           qs_holds(key, QS_LITERAL("[]"));
}

#endif
