/* Kernels for the structure of JSON. Part of algorithms.h. */
#ifndef QS_SIMD_STRUCTURE_H
#define QS_SIMD_STRUCTURE_H

static size_t list_string_marks(struct qs_span text, uint32_t *offsets)
{
    uint32_t *end = offsets;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        const uint64_t marks =
            block_either(text.data + at, splat('"'), splat('\\')) | block_equal(text.data + at, splat('\n'));
        end = put_ranks(end, (uint32_t)at, marks & qs_low_bits(text.size - at), UINT64_MAX, 12);
    }
    return (size_t)(end - offsets);
}

/* The bytes that follow an odd run of backslashes. `*carry` says whether the first byte does, and then the
 * next block's.
 *
 * Adding a run's first bit to it carries to the byte after the run. That byte is escaped if its place and the
 * run's first are not both even or both odd. */
QS_INLINE uint64_t escaped_bytes(uint64_t backslashes, uint64_t *carry)
{
    const uint64_t even = 0x5555555555555555;
    const uint64_t runs = backslashes & ~*carry;
    const uint64_t firsts = runs & ~(runs << 1);
    uint64_t from_odd;
    const uint64_t runs_over = __builtin_add_overflow(runs, firsts & ~even, &from_odd);
    const uint64_t from_even = runs + (firsts & even);
    const uint64_t escaped = (((from_even & ~even) | (from_odd & even)) & ~runs) | *carry;
    *carry = runs_over;
    return escaped;
}

/* Each bit becomes the parity of those up to it. */
QS_INLINE uint64_t between_quotes(uint64_t quotes)
{
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

static size_t pass_containers(struct qs_span text, const struct qs_set *outside_strings)
{
    const lookup allowed = load_lookup(outside_strings);
    uint64_t is_escaped = 0;
    uint64_t is_in_string = 0; /* all ones, or none */
    size_t passed = 0;
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        const char *const block = text.data + at;
        const uint64_t escaped = escaped_bytes(block_equal(block, splat('\\')), &is_escaped);
        const uint64_t in_string = between_quotes(block_equal(block, splat('"')) & ~escaped) ^ is_in_string;
        const uint64_t odd =
            (~block_members(block, allowed) & ~in_string) | (block_equal(block, splat('\n')) & in_string);
        const uint64_t counted = ~in_string & qs_low_bits(qs_min(text.size - at, qs_trailing_zeros(odd)));
        const uint64_t openers = block_either(block, splat('{'), splat('['));
        for (uint64_t brackets = (openers | block_either(block, splat('}'), splat(']'))) & counted; brackets;
             brackets &= brackets - 1) {
            const size_t place = qs_lowest_bit(brackets);
            depth += 2 * (ptrdiff_t)(openers >> place & 1) - 1;
            if (depth < 0)
                return passed;
            passed = depth == 0 ? at + place + 1 : passed;
        }
        if (odd)
            break;
        is_in_string = -(in_string >> 63);
    }
    return passed;
}

#endif
