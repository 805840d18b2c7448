/* A lane is one vector register of LANE bytes; C's operators work on each of its bytes.
 *
 * The file for an instruction set defines LANE, includes this, supplies the primitives below, and
 * ends by including algorithms.h.
 *
 *   flags                        a yes or no for each byte of a lane, with & | ~
 *   equal(a, b)                  flags
 *   within(a, first, last)       flags
 *   choose(flags, yes, no)       a lane
 *   bits(flags)                  a mask, with the first byte in its lowest bit
 *   hex_digits(nibbles)          a lane of upper-case digits
 *   hex_values(digits, &valid)   a lane whose low four bits count; clears the flags of other bytes
 *   lookup, load_lookup(set)     a set, made ready for...
 *   members(a, lookup)           a mask
 *   members_or_high(a, lookup)   a mask, which also has the bytes that are not ASCII
 *   sparse_members(a, set)       a mask, for a qs_sparse_set
 *   patterns_of(a, place)        a lane: the patterns of a qs_window_place that allow each byte, or more
 *   compress(out, &a, kept)      writes the bytes in the mask `kept`, and returns their end
 *   expand(out, a, high, low, escaped)
 *                                writes each byte, or for those in the mask `escaped` a % and its
 *                                bytes from `high` and `low`, and returns their end
 *   put_ranks(out, base, marks, kept, usual)
 *                                for each bit of `marks`, which is in `kept`, writes `base` plus the number
 *                                of kept bits below it, and returns the end. `usual` is how many to expect
 *
 * The last three may scribble on QS_PADDING bytes past their end. */
#ifndef QS_PRIMITIVES_H
#define QS_PRIMITIVES_H

#include "codec/base/word.h"
#include "codec/simd/kernels.h"

typedef uint8_t lane __attribute__((vector_size(LANE)));

/* Masks are worked on a block at a time, whatever the size of a lane. */
enum { BLOCK = QS_BLOCK };

#define HEX_DIGITS "0123456789ABCDEF"
#define UNROLLED _Pragma("GCC unroll 16")

QS_INLINE lane load(const void *at)
{
    lane bytes;
    memcpy(&bytes, at, LANE);
    return bytes;
}

QS_INLINE lane splat(char byte)
{
    return (lane){0} + (uint8_t)byte;
}

#endif
