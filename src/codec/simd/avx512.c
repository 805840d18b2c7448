/* The primitives for AVX-512 with VBMI2, which has masks and compression of its own. */
#define LANE 64
#include "codec/simd/primitives.h"
#include "codec/simd/shuffles.h"

#include <immintrin.h>

typedef __mmask64 flags;

QS_INLINE flags equal(lane a, lane b)
{
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

QS_INLINE flags within(lane a, uint8_t first, uint8_t last)
{
    return _mm512_cmple_epu8_mask((__m512i)(a - first), (__m512i)splat((char)(last - first)));
}

QS_INLINE lane choose(flags which, lane yes, lane no)
{
    return (lane)_mm512_mask_blend_epi8(which, (__m512i)no, (__m512i)yes);
}

QS_INLINE uint64_t bits(flags which)
{
    return which;
}

QS_INLINE lane hex_digits(lane nibbles)
{
    return (lane)_mm512_shuffle_epi8((__m512i)load(HEX_DIGITS HEX_DIGITS HEX_DIGITS HEX_DIGITS),
                                     (__m512i)nibbles);
}

/* Every hex digit is among the 64 bytes from '0' on. The table has its value plus 16, or else 0. */
QS_INLINE lane hex_values(lane digits, flags *valid)
{
    static const uint8_t table[LANE] = {
        16, 17, 18, 19, 20, 21, 22, 23, 24, 25, ['A' - '0'] = 26, 27, 28, 29, 30, 31, ['a' - '0'] = 26,
        27, 28, 29, 30, 31,
    };
    __m512i places = _mm512_min_epu8((__m512i)(digits - '0'), (__m512i)splat(LANE - 1));
    __m512i values = _mm512_permutexvar_epi8(places, (__m512i)load(table));
    *valid = _mm512_mask_test_epi8_mask(*valid, values, values);
    return (lane)values;
}

typedef struct {
    __m512i ascii_rows;
    __m512i other_rows;
} lookup;

QS_INLINE lookup load_lookup(const struct qs_set *set)
{
    return (lookup){_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)set->rows)),
                    _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)(set->rows + 16)))};
}

/* As for AVX2. The permutation looks at three bits of its index only, so none need masking off. */
QS_INLINE uint64_t members(lane bytes, lookup set)
{
    __m512i row = _mm512_shuffle_epi8(set.ascii_rows, (__m512i)bytes) |
                  _mm512_shuffle_epi8(set.other_rows, (__m512i)(bytes ^ 0x80));
    __m512i powers = _mm512_set1_epi64((long long)0x8040201008040201);
    return _mm512_test_epi8_mask(row, _mm512_permutexvar_epi8(_mm512_srli_epi16((__m512i)bytes, 4), powers));
}

QS_INLINE uint64_t members_or_high(lane bytes, lookup set)
{
    return members(bytes, set) | bits(within(bytes, 0x80, 0xFF));
}

QS_INLINE uint64_t sparse_members(lane bytes, const struct qs_sparse_set *set)
{
    __m512i table = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)set->by_low_bits));
    return equal(bytes, (lane)_mm512_shuffle_epi8(table, (__m512i)bytes));
}

QS_INLINE lane patterns_of(lane bytes, const struct qs_window_place *place)
{
    __m512i entries = _mm512_min_epu8((__m512i)bytes, (__m512i)splat(QS_SHARED_BYTE));
    return (lane)_mm512_permutex2var_epi8((__m512i)load(place->by_byte), entries,
                                          (__m512i)load(place->by_byte + LANE));
}

QS_INLINE char *compress(char *out, const lane *bytes, uint64_t kept)
{
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(kept, (__m512i)*bytes));
    return out + qs_count_bits(kept);
}

#define SOURCE(i) ((i) / 3 + ((i) % 3 == 1 ? LANE : 0))
static const uint8_t sources[3 * LANE] = {TIMES_64(SOURCE, 0), TIMES_64(SOURCE, 64), TIMES_64(SOURCE, 128)};

/* Writes all three bytes of every escape across three lanes, with 0 for digits that are not
 * wanted, and compresses those away:  a 0 0  % 2 F  b 0 0  gives  a%2Fb. */
QS_INLINE char *expand(char *out, lane bytes, lane high, lane low, uint64_t escaped)
{
    static const uint64_t thirds[3] = {0x9249249249249249, 0x4924924924924924, 0x2492492492492492};
    __m512i firsts = (__m512i)choose(escaped, splat('%'), bytes);
    __m512i seconds = _mm512_maskz_mov_epi8(escaped, (__m512i)high);
    __m512i lasts = _mm512_maskz_mov_epi8(escaped, (__m512i)low);
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        __m512i source = (__m512i)load(sources + LANE * i);
        __m512i forms = _mm512_permutex2var_epi8(firsts, source, seconds);
        forms = _mm512_mask_permutexvar_epi8(forms, thirds[(i + 1) % 3], source, lasts);
        const lane all = (lane)forms;
        out = compress(out, &all, _mm512_test_epi8_mask(forms, forms) | thirds[i]);
    }
    return out;
}

QS_INLINE uint32_t *put_ranks(uint32_t *out, uint32_t base, uint64_t marks, uint64_t kept, size_t usual)
{
#define SAME(i) (i)
    static const uint8_t places[LANE] = {TIMES_64(SAME, 0)};
    (void)usual; /* sixteen cost the same as one */
    uint32_t *end = out + qs_count_bits(marks);
    __m512i ranks = _mm512_maskz_compress_epi8(_pext_u64(marks, kept), (__m512i)load(places));
    for (;; out += 16, ranks = _mm512_alignr_epi32(ranks, ranks, 4)) {
        __m512i wide = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(ranks));
        _mm512_storeu_si512(out, _mm512_add_epi32(wide, _mm512_set1_epi32((int)base)));
        if (!QS_RARELY(out + 16 < end))
            break;
    }
    return end;
}

#include "codec/simd/algorithms.h"

const struct qs_kernels qs_avx512 = KERNELS("avx512");
