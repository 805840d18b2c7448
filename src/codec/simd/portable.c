/* The primitives in plain C: the path for any machine, and the reference for the others. */
#define LANE 16
#include "codec/simd/byte_flags.h"

QS_INLINE lane choose(flags which, lane yes, lane no)
{
    return ((lane)which & yes) | (~(lane)which & no);
}

/* The multiplication gathers the low bit of each of eight bytes in the top byte. */
QS_INLINE uint64_t bits(flags which)
{
    uint64_t words[2];
    memcpy(words, &which, sizeof words);
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        mask |= (qs_little_endian(words[i]) & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * i;
    return mask;
}

QS_INLINE lane hex_digits(lane nibbles)
{
    return nibbles + '0' + choose(within(nibbles, 10, 15), splat('A' - '0' - 10), splat(0));
}

/* A letter's value is nine more than its low four bits, in either case. */
QS_INLINE lane hex_values(lane digits, flags *valid)
{
    flags is_letter = within(digits | 0x20, 'a', 'f');
    *valid &= is_letter | within(digits, '0', '9');
    return digits + ((lane)is_letter & 9);
}

typedef const struct qs_set *lookup;

QS_INLINE lookup load_lookup(const struct qs_set *set)
{
    return set;
}

QS_INLINE uint64_t members(lane bytes, lookup set)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = LANE; i-- > 0;)
        mask = mask * 2 + set->has[bytes[i]];
    return mask;
}

QS_INLINE uint64_t members_or_high(lane bytes, lookup set)
{
    return members(bytes, set) | bits(within(bytes, 0x80, 0xFF));
}

QS_INLINE uint64_t sparse_members(lane bytes, const struct qs_sparse_set *set)
{
    flags found = {0};
    UNROLLED
    for (size_t i = 0; i < sizeof set->by_low_bits; i++)
        found |= equal(bytes, splat((char)set->by_low_bits[(set->by_low_bits[i] & 15) == i ? i : 0]));
    return bits(found);
}

/* In words, because a store to one byte of a lane would stall the next use of that lane. */
QS_INLINE lane patterns_of(lane bytes, const struct qs_window_place *place)
{
    typedef uint64_t words __attribute__((vector_size(LANE)));
    uint64_t patterns[2] = {0};
    UNROLLED
    for (size_t i = 0; i < LANE; i++)
        patterns[i / 8] |= (uint64_t)place->by_byte[(uint8_t)(((words)bytes)[i / 8] >> i % 8 * 8)]
                           << i % 8 * 8;
    return (lane)(words){patterns[0], patterns[1]};
}

QS_INLINE char *compress(char *out, const lane *bytes, uint64_t kept)
{
    UNROLLED
    for (size_t i = 0; i < LANE; i++) {
        *out = (char)(*bytes)[i];
        out += kept >> i & 1;
    }
    return out;
}

QS_INLINE char *expand(char *out, lane bytes, lane high, lane low, uint64_t escaped)
{
    UNROLLED
    for (size_t i = 0; i < LANE; i++) {
        uint64_t is_escaped = escaped >> i & 1;
        out[0] = (char)(bytes[i] ^ ((bytes[i] ^ '%') & -is_escaped));
        out[1] = (char)high[i];
        out[2] = (char)low[i];
        out += 1 + 2 * is_escaped;
    }
    return out;
}

#include "codec/simd/algorithms.h"

const struct qs_kernels qs_portable = KERNELS("portable");
