/* Tags, which are the keys of a cache that a kernel can search: the last few bytes up to a place in a text.
 */
#ifndef QS_SIMD_TAG_H
#define QS_SIMD_TAG_H

#include "codec/base/hash_table.h"

enum { QS_TAG_SIZE = 32, QS_TAG_SLOT_BITS = 11, QS_TAG_SLOTS = 1 << QS_TAG_SLOT_BITS };

/* Zeros stand before its bytes. */
struct qs_tag {
    char bytes[QS_TAG_SIZE];
};

/* The size of a tag that starts at the highest of `starts`, which has a bit for each of QS_TAG_SIZE bytes. */
QS_INLINE size_t qs_tag_size(uint32_t starts)
{
    return (size_t)(unsigned)__builtin_clz(starts) + 1;
}

/* QS_TAG_SIZE padded bytes: zeros, then `size` bytes of all ones. */
QS_INLINE const char *qs_tag_mask(size_t size)
{
    static const uint64_t masks[(2 * QS_TAG_SIZE + QS_PADDING) / 8]
        __attribute__((aligned(2 * QS_TAG_SIZE))) = {0,          0,          0,          0,
                                                     UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (const char *)masks + size;
}

/* The tag's slot in a cache. If another has that, it may be at slot ^ 1. */
QS_INLINE size_t qs_tag_slot(const struct qs_tag *tag)
{
    const uint64_t sum = qs_load_word(tag->bytes + 16) + qs_load_word(tag->bytes + 24);
    return (size_t)(sum * QS_SCRAMBLE >> (64 - QS_TAG_SLOT_BITS));
}

#endif
