/* The AVX-512 intrinsics that qs uses, in plain C, so that a machine without them can test that code path.
 * The avx512 stage of .ci/run puts this in place of the compiler's header. */
#ifndef TESTS_IMMINTRIN_H
#define TESTS_IMMINTRIN_H

#include <stdint.h>
#include <string.h>

typedef long long __m512i __attribute__((vector_size(64)));
typedef long long __m128i __attribute__((vector_size(16)));
typedef uint64_t __mmask64;
typedef uint8_t emulated_bytes __attribute__((vector_size(64)));
typedef uint16_t emulated_halves __attribute__((vector_size(64)));
typedef uint32_t emulated_words __attribute__((vector_size(64)));

#define BYTE(vector, i) (((emulated_bytes)(vector))[i])
#define IS_SET(mask, i) ((mask) >> (i)&1)

/* Each defines a function whose result is `expression` for each byte i. */
#define GIVES_BYTES(name, parameters, expression) \
    static inline __m512i name parameters \
    { \
        emulated_bytes result; \
        for (unsigned i = 0; i < 64; i++) \
            result[i] = (uint8_t)(expression); \
        return (__m512i)result; \
    }
#define GIVES_MASK(name, parameters, expression) \
    static inline __mmask64 name parameters \
    { \
        __mmask64 result = 0; \
        for (unsigned i = 0; i < 64; i++) \
            result |= (__mmask64)((expression) != 0) << i; \
        return result; \
    }

/* clang-format off */
GIVES_MASK(_mm512_cmpeq_epi8_mask, (__m512i a, __m512i b), BYTE(a, i) == BYTE(b, i))
GIVES_MASK(_mm512_cmple_epu8_mask, (__m512i a, __m512i b), BYTE(a, i) <= BYTE(b, i))
GIVES_MASK(_mm512_test_epi8_mask, (__m512i a, __m512i b), BYTE(a, i) & BYTE(b, i))
GIVES_BYTES(_mm512_mask_blend_epi8, (__mmask64 k, __m512i a, __m512i b), IS_SET(k, i) ? BYTE(b, i) : BYTE(a, i))
GIVES_BYTES(_mm512_min_epu8, (__m512i a, __m512i b), BYTE(a, i) < BYTE(b, i) ? BYTE(a, i) : BYTE(b, i))
GIVES_BYTES(_mm512_shuffle_epi8, (__m512i a, __m512i b), BYTE(b, i) & 0x80 ? 0 : BYTE(a, (i & 48) | (BYTE(b, i) & 15)))
GIVES_BYTES(_mm512_permutexvar_epi8, (__m512i places, __m512i a), BYTE(a, BYTE(places, i) & 63))
GIVES_BYTES(_mm512_permutex2var_epi8, (__m512i a, __m512i places, __m512i b),
            BYTE(BYTE(places, i) & 64 ? b : a, BYTE(places, i) & 63))
GIVES_BYTES(_mm512_broadcast_i32x4, (__m128i a), ((const uint8_t *)&a)[i % 16])
GIVES_BYTES(_mm512_cvtepu8_epi32, (__m128i a), i % 4 == 0 ? ((const uint8_t *)&a)[i / 4] : 0)
GIVES_BYTES(_mm512_alignr_epi32, (__m512i a, __m512i b, unsigned n), BYTE(i + 4 * n < 64 ? b : a, (i + 4 * n) % 64))

#define _mm512_mask_test_epi8_mask(k, a, b) ((k) & _mm512_test_epi8_mask(a, b))
#define _mm512_maskz_mov_epi8(k, a) _mm512_mask_blend_epi8(k, (__m512i){0}, a)
#define _mm512_mask_permutexvar_epi8(old, k, places, a) _mm512_mask_blend_epi8(k, old, _mm512_permutexvar_epi8(places, a))
#define _mm512_set1_epi32(n) ((__m512i)((emulated_words){0} + (uint32_t)(n)))
#define _mm512_set1_epi64(n) ((__m512i){0} + (n))
#define _mm512_add_epi32(a, b) ((__m512i)((emulated_words)(a) + (emulated_words)(b)))
#define _mm512_srli_epi16(a, n) ((__m512i)((emulated_halves)(a) >> (n)))
#define _mm512_castsi512_si128(a) ((__m128i){(a)[0], (a)[1]})
/* clang-format on */

static inline __m128i _mm_loadu_si128(const void *at)
{
    __m128i result;
    memcpy(&result, at, sizeof result);
    return result;
}

static inline void _mm512_storeu_si512(void *at, __m512i a)
{
    memcpy(at, &a, sizeof a);
}

static inline __m512i _mm512_maskz_compress_epi8(__mmask64 k, __m512i a)
{
    emulated_bytes result = {0};
    for (unsigned i = 0, count = 0; i < 64; i++)
        if (IS_SET(k, i))
            result[count++] = BYTE(a, i);
    return (__m512i)result;
}

static inline uint64_t _pext_u64(uint64_t bits, uint64_t mask)
{
    uint64_t result = 0;
    for (unsigned i = 0, count = 0; i < 64; i++)
        if (IS_SET(mask, i))
            result |= IS_SET(bits, i) << count++;
    return result;
}

#endif
