/* Goes through the members of a set in a padded text, with one look at each 64 bytes. */
#ifndef QS_CURSOR_H
#define QS_CURSOR_H

#include "codec/base/word.h"
#include "codec/simd/kernels.h"

struct qs_cursor {
    const struct qs_kernels *kernels;
    const struct qs_set *set;
    const char *end;
    const char *block; /* where `members` starts */
    uint64_t members;
};

QS_INLINE void qs_cursor_load(struct qs_cursor *cursor, const char *at)
{
    cursor->block = at;
    cursor->members = cursor->kernels->match(at, cursor->set) | ~qs_low_bits((size_t)(cursor->end - at));
}

QS_INLINE struct qs_cursor qs_cursor_in(const struct qs_kernels *kernels, struct qs_span text,
                                        const struct qs_set *set)
{
    struct qs_cursor cursor = {kernels, set, qs_end(text), NULL, 0};
    qs_cursor_load(&cursor, text.data);
    return cursor;
}

/* The first member from `at` on, or the end of the text. `at` never goes back, nor past the end. */
QS_INLINE const char *qs_next_member(struct qs_cursor *cursor, const char *at)
{
    uint64_t members = cursor->members & ~qs_low_bits((size_t)(at - cursor->block));
    while (members == 0) {
        qs_cursor_load(cursor, at > cursor->block + QS_BLOCK ? at : cursor->block + QS_BLOCK);
        members = cursor->members;
    }
    return cursor->block + qs_lowest_bit(members);
}

#endif
