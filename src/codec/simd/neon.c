/* The primitives for NEON, on little-endian AArch64. */
#define LANE 16
#include "codec/simd/byte_flags.h"
#include "codec/simd/shuffles.h"

#include <arm_neon.h>

QS_INLINE uint8x16_t powers_of_two(void)
{
    return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
}

QS_INLINE lane choose(flags which, lane yes, lane no)
{
    return (lane)vbslq_u8((uint8x16_t)which, (uint8x16_t)yes, (uint8x16_t)no);
}

/* Each byte keeps one bit of its own, and each half is summed. */
QS_INLINE uint64_t bits(flags which)
{
    uint8x16_t weights = vandq_u8((uint8x16_t)which, powers_of_two());
    return vaddv_u8(vget_low_u8(weights)) | (uint64_t)vaddv_u8(vget_high_u8(weights)) << 8;
}

QS_INLINE lane hex_digits(lane nibbles)
{
    return (lane)vqtbl1q_u8((uint8x16_t)load(HEX_DIGITS), (uint8x16_t)nibbles);
}

QS_INLINE lane hex_values(lane digits, flags *valid)
{
    uint8x16_t high = vqtbl1q_u8(vld1q_u8(high_nibble_classes), (uint8x16_t)(digits >> 4));
    uint8x16_t low = vqtbl1q_u8(vld1q_u8(low_nibble_classes), (uint8x16_t)(digits & 15));
    *valid &= (flags)vtstq_u8(high, low);
    return digits + (lane)high;
}

typedef uint8x16x2_t lookup;

QS_INLINE lookup load_lookup(const struct qs_set *set)
{
    return (lookup){{vld1q_u8(set->rows), vld1q_u8(set->rows + 16)}};
}

QS_INLINE uint64_t members(lane bytes, lookup set)
{
    uint8x16_t row = vqtbl2q_u8(set, (uint8x16_t)((bytes & 15) | (bytes >> 7 << 4)));
    return bits((flags)vtstq_u8(row, vqtbl1q_u8(powers_of_two(), (uint8x16_t)(bytes >> 4))));
}

QS_INLINE uint64_t members_or_high(lane bytes, lookup set)
{
    return members(bytes, set) | bits(within(bytes, 0x80, 0xFF));
}

QS_INLINE uint64_t sparse_members(lane bytes, const struct qs_sparse_set *set)
{
    return bits(equal(bytes, (lane)vqtbl1q_u8(vld1q_u8(set->by_low_bits), (uint8x16_t)(bytes & 15))));
}

QS_INLINE lane patterns_of(lane bytes, const struct qs_window_place *place)
{
    return (lane)vandq_u8(vqtbl1q_u8(vld1q_u8(place->by_nibble), (uint8x16_t)(bytes & 15)),
                          vqtbl1q_u8(vld1q_u8(place->by_nibble + 16), (uint8x16_t)(bytes >> 4)));
}

QS_INLINE char *compress(char *out, const lane *bytes, uint64_t kept)
{
    uint8x8_t halves[2] = {vget_low_u8((uint8x16_t)*bytes), vget_high_u8((uint8x16_t)*bytes)};
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        uint8_t mask = (uint8_t)(kept >> 8 * i);
        vst1_u8((uint8_t *)out, vtbl1_u8(halves[i], vcreate_u8(compress_shuffles[mask])));
        out += qs_count_bits(mask);
    }
    return out;
}

QS_INLINE char *expand(char *out, lane bytes, lane high, lane low, uint64_t escaped)
{
    uint8_t forms[4 * LANE];
    vst4q_u8(forms,
             ((uint8x16x4_t){{(uint8x16_t)bytes, vdupq_n_u8('%'), (uint8x16_t)high, (uint8x16_t)low}}));
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        uint64_t mask = escaped >> 4 * i & 15;
        vst1q_u8((uint8_t *)out, vqtbl1q_u8(vld1q_u8(forms + LANE * i), vld1q_u8(expand_shuffles[mask])));
        out += 4 + 2 * (size_t)qs_count_bits(mask);
    }
    return out;
}

#include "codec/simd/algorithms.h"

const struct qs_kernels qs_neon = KERNELS("neon");
