/* Tables for instruction sets that compress and expand with a 16-byte shuffle. */
#ifndef QS_SHUFFLES_H
#define QS_SHUFFLES_H

#include <stdint.h>

#define TIMES_4(row, n) row(n), row((n) + 1), row((n) + 2), row((n) + 3)
#define TIMES_16(row, n) TIMES_4(row, n), TIMES_4(row, (n) + 4), TIMES_4(row, (n) + 8), TIMES_4(row, (n) + 12)
#define TIMES_64(row, n) \
    TIMES_16(row, n), TIMES_16(row, (n) + 16), TIMES_16(row, (n) + 32), TIMES_16(row, (n) + 48)
#define BITS_BELOW(mask, i) __builtin_popcount((mask) & ((1U << (i)) - 1))

/* For a mask of eight bytes, the places of those in it: 0b00101001 gives 0 3 5. */
#define PLACE(mask, i) ((uint64_t)((mask) >> (i)&1 ? (i) : 0) << 8 * BITS_BELOW(mask, i))
#define PLACES(m) \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
static const uint64_t compress_shuffles[256] = {TIMES_64(PLACES, 0), TIMES_64(PLACES, 64),
                                                TIMES_64(PLACES, 128), TIMES_64(PLACES, 192)};

/* For NEON. Four bytes are laid out with both of their forms, and a mask of the escaped ones picks:
 *
 *     0 1 2 3   4 5 6 7   8 9 10 11   12 13 14 15
 *     a % 6 1   / % 2 F   b %  6  2    c  %  6  3      0b0010 gives 0 5 6 7 8 12: a%2Fbc */
static const uint8_t expand_shuffles[16][16] __attribute__((aligned(16))) = {
    {0, 4, 8, 12},
    {1, 2, 3, 4, 8, 12},
    {0, 5, 6, 7, 8, 12},
    {1, 2, 3, 5, 6, 7, 8, 12},
    {0, 4, 9, 10, 11, 12},
    {1, 2, 3, 4, 9, 10, 11, 12},
    {0, 5, 6, 7, 9, 10, 11, 12},
    {1, 2, 3, 5, 6, 7, 9, 10, 11, 12},
    {0, 4, 8, 13, 14, 15},
    {1, 2, 3, 4, 8, 13, 14, 15},
    {0, 5, 6, 7, 8, 13, 14, 15},
    {1, 2, 3, 5, 6, 7, 8, 13, 14, 15},
    {0, 4, 9, 10, 11, 13, 14, 15},
    {1, 2, 3, 4, 9, 10, 11, 13, 14, 15},
    {0, 5, 6, 7, 9, 10, 11, 13, 14, 15},
    {1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15},
};

/* A byte is a hex digit if its two nibbles have a bit in common here. The class of its high nibble, added
 * to it, also leaves its value in the low four bits. */
enum { DECIMAL = 0x10, LETTER = 9, EITHER = DECIMAL | LETTER };
static const uint8_t high_nibble_classes[16] = {[3] = DECIMAL, [4] = LETTER, [6] = LETTER};
static const uint8_t low_nibble_classes[16] = {DECIMAL, EITHER, EITHER,  EITHER,  EITHER,
                                               EITHER,  EITHER, DECIMAL, DECIMAL, DECIMAL};

#endif
