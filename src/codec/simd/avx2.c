/* The primitives for AVX2. Its shuffles work within each 16-byte half of a lane. */
#define LANE 32
#include "codec/simd/byte_flags.h"
#include "codec/simd/shuffles.h"

#include <immintrin.h>

QS_INLINE lane choose(flags which, lane yes, lane no)
{
    return (lane)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)which);
}

QS_INLINE uint64_t bits(flags which)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)which);
}

QS_INLINE __m256i in_both_halves(const void *row)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(row));
}

QS_INLINE lane hex_digits(lane nibbles)
{
    return (lane)_mm256_shuffle_epi8(in_both_halves(HEX_DIGITS), (__m256i)nibbles);
}

QS_INLINE lane hex_values(lane digits, flags *valid)
{
    __m256i high = _mm256_shuffle_epi8(in_both_halves(high_nibble_classes), (__m256i)(digits >> 4));
    __m256i low = _mm256_shuffle_epi8(in_both_halves(low_nibble_classes), (__m256i)digits);
    *valid = (flags)_mm256_sign_epi8((__m256i)*valid, high & low);
    return digits + (lane)high;
}

typedef struct {
    __m256i ascii_rows;
    __m256i other_rows;
} lookup;

QS_INLINE lookup load_lookup(const struct qs_set *set)
{
    return (lookup){in_both_halves(set->rows), in_both_halves(set->rows + 16)};
}

/* The bit that stands for each byte in its row of a set. */
QS_INLINE lane bit_in_row(lane bytes)
{
    __m256i powers = _mm256_set1_epi64x((long long)0x8040201008040201);
    return (lane)_mm256_shuffle_epi8(powers, (__m256i)(bytes >> 4));
}

/* A shuffle gives 0 for an index with its top bit set, so each byte gets a row from one table. */
QS_INLINE uint64_t members(lane bytes, lookup set)
{
    lane row = (lane)(_mm256_shuffle_epi8(set.ascii_rows, (__m256i)bytes) |
                      _mm256_shuffle_epi8(set.other_rows, (__m256i)(bytes ^ 0x80)));
    return bits(equal(row & bit_in_row(bytes), bit_in_row(bytes)));
}

QS_INLINE uint64_t members_or_high(lane bytes, lookup set)
{
    lane others = (lane)_mm256_shuffle_epi8(~set.ascii_rows, (__m256i)bytes);
    return bits(equal(others & bit_in_row(bytes), splat(0)));
}

QS_INLINE __m128i half(__m256i both, size_t which)
{
    return which ? _mm256_extracti128_si256(both, 1) : _mm256_castsi256_si128(both);
}

QS_INLINE lane patterns_of(lane bytes, const struct qs_window_place *place)
{
    return (lane)(_mm256_shuffle_epi8(in_both_halves(place->by_nibble), (__m256i)(bytes & 15)) &
                  _mm256_shuffle_epi8(in_both_halves(place->by_nibble + 16), (__m256i)(bytes >> 4)));
}

QS_INLINE char *compress(char *out, const lane *bytes, uint64_t kept)
{
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        uint8_t mask = (uint8_t)(kept >> 8 * i);
        __m128i eight = _mm_loadl_epi64((const void *)((const char *)bytes + 8 * i));
        __m128i shuffle = _mm_loadl_epi64((const void *)&compress_shuffles[mask]);
        _mm_storel_epi64((void *)out, _mm_shuffle_epi8(eight, shuffle));
        out += qs_count_bits(mask);
    }
    return out;
}

QS_INLINE char *expand(char *out, lane bytes, lane high, lane low, uint64_t escaped)
{
    __m256i percent = _mm256_set1_epi8('%');
    __m256i fronts[2] = {_mm256_unpacklo_epi8((__m256i)bytes, percent),
                         _mm256_unpackhi_epi8((__m256i)bytes, percent)};
    __m256i backs[2] = {_mm256_unpacklo_epi8((__m256i)high, (__m256i)low),
                        _mm256_unpackhi_epi8((__m256i)high, (__m256i)low)};
    __m256i forms[4] = {
        _mm256_unpacklo_epi16(fronts[0], backs[0]), _mm256_unpackhi_epi16(fronts[0], backs[0]),
        _mm256_unpacklo_epi16(fronts[1], backs[1]), _mm256_unpackhi_epi16(fronts[1], backs[1])};
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        uint64_t row = escaped << 4 >> 4 * i & 0xF0; /* four bits of the mask, times the size of a row */
        __m128i shuffle = _mm_load_si128((const void *)((const char *)expand_shuffles + row));
        _mm_storeu_si128((void *)out, _mm_shuffle_epi8(half(forms[i % 4], i / 4), shuffle));
        out += 4 + 2 * (size_t)qs_count_bits(row);
    }
    return out;
}

#include "codec/simd/algorithms.h"

const struct qs_kernels qs_avx2 = KERNELS("avx2");
