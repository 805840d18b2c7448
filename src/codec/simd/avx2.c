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

QS_INLINE uint64_t sparse_members(lane bytes, const struct qs_sparse_set *set)
{
    return bits(equal(bytes, (lane)_mm256_shuffle_epi8(in_both_halves(set->by_low_bits), (__m256i)bytes)));
}

/* It looks up the patterns that forbid a nibble. A byte that is not ASCII then needs no mask: its low nibble
 * forbids none. */
QS_INLINE lane patterns_of(lane bytes, const struct qs_window_place *place)
{
    return ~(lane)(_mm256_shuffle_epi8(~in_both_halves(place->by_nibble), (__m256i)bytes) |
                   _mm256_shuffle_epi8(~in_both_halves(place->by_nibble + 16), (__m256i)(bytes >> 4)));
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

/* For each mask of the escaped ones among eight bytes, a shuffle that spells them out. Its source has eight
 * first bytes (a plain byte, or a high digit), then eight low digits. 0x80 stands where a % goes.
 *
 *     source   a 2 b . . . . .  . F . . . . . .      0b010 gives 0 0x80 1 9 2: a%2Fb
 *
 * The unused digits of plain bytes are put after the end, so that no place is initialised twice. */
#define IS_IN(mask, i) ((mask) >> (i)&1)
#define START(mask, i) ((i) + 2 * BITS_BELOW(mask, i))
#define DIGIT(mask, i, n) (IS_IN(mask, i) ? START(mask, i) + 1 + (n) : 22 + (n)-2 * ((i)-BITS_BELOW(mask, i)))
#define FORM(m, i) \
    [START(m, i)] = IS_IN(m, i) ? 0x80 : (i), [DIGIT(m, i, 0)] = (i), [DIGIT(m, i, 1)] = 8 + (i)
#define FORMS(m) \
    { \
        FORM(m, 0), FORM(m, 1), FORM(m, 2), FORM(m, 3), FORM(m, 4), FORM(m, 5), FORM(m, 6), FORM(m, 7) \
    }
static const uint8_t wide_expand_shuffles[256][LANE] __attribute__((aligned(LANE))) = {
    TIMES_64(FORMS, 0), TIMES_64(FORMS, 64), TIMES_64(FORMS, 128), TIMES_64(FORMS, 192)};

/* The inverse of `bits`. */
QS_INLINE flags flags_of(uint64_t mask)
{
    __m256i spread = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    lane powers = (lane)_mm256_set1_epi64x((long long)0x8040201008040201);
    return equal((lane)_mm256_shuffle_epi8(_mm256_set1_epi32((int)mask), spread) & powers, powers);
}

/* Everything is XORed with % before the shuffle and after, so that the zeros that it gives become %. */
QS_INLINE char *expand(char *out, lane bytes, lane high, lane low, uint64_t escaped)
{
    __m256i firsts = (__m256i)(choose(flags_of(escaped), high, bytes) ^ '%');
    __m256i lasts = (__m256i)(low ^ '%');
    __m256i groups[2] = {_mm256_unpacklo_epi64(firsts, lasts), _mm256_unpackhi_epi64(firsts, lasts)};
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        uint8_t mask = (uint8_t)(escaped >> 8 * i);
        __m256i group = i < 2 ? _mm256_permute2x128_si256(groups[i % 2], groups[i % 2], 0x00)
                              : _mm256_permute2x128_si256(groups[i % 2], groups[i % 2], 0x11);
        lane forms = (lane)_mm256_shuffle_epi8(group, (__m256i)load(wide_expand_shuffles[mask])) ^ '%';
        _mm256_storeu_si256((void *)out, (__m256i)forms);
        out += 8 + 2 * (size_t)qs_count_bits(mask);
    }
    return out;
}

#include "codec/simd/algorithms.h"

const struct qs_kernels qs_avx2 = KERNELS("avx2");
