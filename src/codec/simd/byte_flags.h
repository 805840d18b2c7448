/* The primitives that are the same wherever a comparison gives a byte of ones or of zeros. */
#ifndef QS_BYTE_FLAGS_H
#define QS_BYTE_FLAGS_H

#include "codec/simd/primitives.h"

typedef int8_t flags __attribute__((vector_size(LANE)));

QS_INLINE flags equal(lane a, lane b)
{
    return (flags)(a == b);
}

/* Moves `first` to -128, so that one signed comparison checks both ends. */
QS_INLINE flags within(lane a, uint8_t first, uint8_t last)
{
    return (flags)((flags)(a + (uint8_t)(128 - first)) < (int8_t)(last - first - 127));
}

/* Writes `usual` ranks whether or not there are so many, so that the loop mostly runs once. */
QS_INLINE uint32_t *put_ranks(uint32_t *out, uint32_t base, uint64_t marks, uint64_t kept, size_t usual)
{
    uint32_t *end = out + qs_count_bits(marks);
    do {
        UNROLLED
        for (size_t i = 0; i < usual; i++) {
            /* Volatile, or gcc gathers the ranks into a vector, which is slower. */
            *(volatile uint32_t *)out++ = base + qs_count_bits(kept & ~marks & (marks - 1));
            marks &= marks - 1;
        }
    } while (QS_RARELY(marks));
    return end;
}

#endif
