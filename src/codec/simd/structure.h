/* Kernels for the structure of JSON and of markup. Part of algorithms.h. */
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
QS_INLINE uint64_t parities(uint64_t mask)
{
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2)
        mask ^= mask << shift;
    return mask;
}

/* The places that follow those of `mask`. */
QS_INLINE uint64_t after(uint64_t mask, uint64_t *carry)
{
    const uint64_t next = mask << 1 | *carry;
    *carry = mask >> 63;
    return next;
}

QS_INLINE uint64_t block_alphanumerics(const char *at)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        mask |= bits(within(load(at + i) | 0x20, 'a', 'z') | within(load(at + i), '0', '9')) << i;
    return mask;
}

static size_t pass_containers(struct qs_span text, const struct qs_set *outside_strings)
{
    const lookup allowed = load_lookup(outside_strings);
    uint64_t is_escaped = 0;
    uint64_t is_in_string = 0; /* all ones, or none */
    uint64_t ends_in_word = 0;
    size_t passed = 0;
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        const char *const block = text.data + at;
        const uint64_t escaped = escaped_bytes(block_equal(block, splat('\\')), &is_escaped);
        const uint64_t quotes = block_equal(block, splat('"')) & ~escaped;
        const uint64_t in_string = parities(quotes) ^ is_in_string;
        const uint64_t follow_words = after(block_alphanumerics(block), &ends_in_word);
        const uint64_t odd =
            (quotes & in_string & follow_words) | (quotes & ~in_string & block_alphanumerics(block + 1)) |
            (~block_members(block, allowed) & ~in_string) | (block_equal(block, splat('\n')) & in_string);
        const uint64_t counted = ~in_string & qs_low_bits(qs_min(text.size - at, qs_trailing_zeros(odd)));
        const uint64_t openers = block_either(block, splat('{'), splat('['));
        const uint64_t closers = block_either(block, splat('}'), splat(']')) & counted;
        const bool stays_inside = qs_count_bits(closers) < depth;
        depth += stays_inside ? (ptrdiff_t)qs_count_bits(openers & counted) - qs_count_bits(closers) : 0;
        for (uint64_t brackets = stays_inside ? 0 : (openers & counted) | closers; brackets;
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

/* The masks of one block. */
struct tag_bytes {
    uint64_t opens, closes, quotes, slashes, eqs, blanks, letters, words, scripts;
};

QS_INLINE struct tag_bytes classify_tag_bytes(const char *block)
{
    struct tag_bytes masks = {0};
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE) {
        const lane bytes = load(block + i);
        const flags letters = within(bytes | 0x20, 'a', 'z');
        masks.opens |= bits(equal(bytes, splat('<'))) << i;
        masks.closes |= bits(equal(bytes, splat('>'))) << i;
        masks.quotes |= bits(equal(bytes, splat('"'))) << i;
        masks.slashes |= bits(equal(bytes, splat('/'))) << i;
        masks.eqs |= bits(equal(bytes, splat('='))) << i;
        masks.blanks |= bits(equal(bytes, splat(' '))) << i;
        masks.letters |= bits(letters) << i;
        masks.words |= bits(letters | within(bytes, '0', '9') | equal(bytes, splat('-'))) << i;
        masks.scripts |=
            bits(equal(bytes | 0x20, splat('s')) & (equal(load(block + i + 1) | 0x20, splat('c')) |
                                                    equal(load(block + i + 2) | 0x20, splat('y'))))
            << i;
    }
    return masks;
}

/* What one block leaves for the next. */
struct tag_carry {
    uint64_t in_tag, in_quotes; /* all ones, or none */
    uint64_t opens, first_slashes, last_slashes, eqs, words, in_name;
};

/* The bytes that no plain tag has in their place. Adding the first bit of a tag's name to its bytes carries
 * to the byte after the name. */
QS_INLINE uint64_t odd_in_tags(struct tag_bytes bytes, struct tag_carry *carry)
{
    const uint64_t in_tag = parities(bytes.opens | bytes.closes) ^ carry->in_tag;
    const uint64_t in_quotes = parities(bytes.quotes) ^ carry->in_quotes;
    const uint64_t bare = in_tag & ~(in_quotes | bytes.quotes | bytes.opens);
    const uint64_t firsts = after(bytes.opens, &carry->opens);
    const uint64_t names = (firsts & ~bytes.slashes) | after(firsts & bytes.slashes, &carry->first_slashes);
    uint64_t name_ends;
    carry->in_name = __builtin_add_overflow(bytes.words, names | carry->in_name, &name_ends);
    carry->in_tag = -(in_tag >> 63);
    carry->in_quotes = -(in_quotes >> 63);
    return (bytes.opens & (~in_tag | in_quotes)) | (bytes.closes & (in_tag | in_quotes)) |
           (bare & ~(bytes.words | bytes.blanks | bytes.eqs | bytes.slashes)) |
           (names & (~bytes.letters | bytes.scripts)) |
           (bare & bytes.eqs & (name_ends | ~after(bytes.words, &carry->words))) |
           (after(bare & bytes.eqs, &carry->eqs) ^ (bytes.quotes & in_quotes & in_tag)) |
           (after(bare & bytes.slashes & ~firsts, &carry->last_slashes) & ~bytes.closes);
}

static size_t pass_tags(struct qs_span text)
{
    struct tag_carry carry = {0};
    for (size_t at = 0; at < text.size; at += BLOCK) {
        const uint64_t odd = odd_in_tags(classify_tag_bytes(text.data + at), &carry);
        if (QS_RARELY(odd))
            return qs_min(at + qs_lowest_bit(odd), text.size);
    }
    return text.size;
}

#endif
