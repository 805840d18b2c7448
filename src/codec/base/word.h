/* 64-bit words, as eight bytes or as a mask. On every machine the first byte is the lowest. */
#ifndef QS_WORD_H
#define QS_WORD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* For the few functions whose callers rely on their constant arguments being folded. */
#define QS_INLINE static inline __attribute__((always_inline))
/* For a slow way, whose registers and stack the fast way beside it should not pay for. */
#define QS_OUTLINE static __attribute__((noinline))
/* Before a loop of at most 32 turns whose count is a constant. */
#define QS_UNROLLED _Pragma("GCC unroll 32")
#define QS_RARELY(condition) __builtin_expect(!!(condition), 0)

static inline uint64_t qs_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline uint64_t qs_load_word(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return qs_little_endian(word);
}

static inline void qs_store_word(char *at, uint64_t word)
{
    word = qs_little_endian(word);
    memcpy(at, &word, sizeof word);
}

/* The lowest `count` bits, or all 64. Without a branch, because lengths are not predictable. */
static inline uint64_t qs_low_bits(size_t count)
{
    return ((uint64_t)(count < 64) << (count & 63)) - 1;
}

/* Covers the first `size` of 16 bytes, in the first or the second of their words. */
static inline uint64_t qs_bytes_mask(size_t size, size_t word)
{
    static const char masks[32] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    return qs_load_word(masks + 16 - size + 8 * word);
}

/* The first eight bytes of a padded text, with zeros past its end. */
static inline uint64_t qs_head_word(const char *text, size_t size)
{
    return qs_load_word(text) & qs_bytes_mask(size < 8 ? size : 8, 0);
}

/* The place of the lowest bit. There must be one. */
static inline size_t qs_lowest_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

/* How many zeros stand below the lowest bit, or above the highest: 64 if there is none. A conditional would
 * be compiled to a branch, which cannot be predicted. */
static inline size_t qs_trailing_zeros(uint64_t bits)
{
#if defined __BMI__ && defined __x86_64__
    return (size_t)__builtin_ia32_tzcnt_u64(bits);
#else
    return qs_lowest_bit(bits | 1ULL << 63) + (bits == 0);
#endif
}

static inline size_t qs_leading_zeros(uint64_t bits)
{
#if defined __LZCNT__ && defined __x86_64__
    return (size_t)__builtin_ia32_lzcnt_u64(bits);
#else
    return (unsigned)__builtin_clzll(bits | 1) + (bits == 0);
#endif
}

static inline uint32_t qs_count_bits(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}

#endif
