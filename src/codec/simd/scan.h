/* Kernels that look for bytes. Part of algorithms.h. */
#ifndef QS_SIMD_SCAN_H
#define QS_SIMD_SCAN_H

QS_INLINE uint64_t block_members(const char *at, lookup set)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        mask |= members(load(at + i), set) << i;
    return mask;
}

QS_INLINE uint64_t block_equal(const char *at, lane byte)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        mask |= bits(equal(load(at + i), byte)) << i;
    return mask;
}

QS_INLINE uint64_t block_either(const char *at, lane a, lane b)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        mask |= bits(equal(load(at + i), a) | equal(load(at + i), b)) << i;
    return mask;
}

static size_t find(struct qs_span text, const struct qs_set *set)
{
    lookup wanted = load_lookup(set);
    size_t at = 0;
    uint64_t found;
    while (!(found = members(load(text.data + at), wanted)) && at + LANE < text.size)
        at += LANE;
    /* The end counts as a match, so that a short text needs no unpredictable branch. */
    found |= ~qs_low_bits(text.size - at);
    return found ? at + qs_lowest_bit(found) : text.size;
}

static size_t find_byte(struct qs_span text, char byte)
{
    for (size_t at = 0; at < text.size; at += BLOCK) {
        uint64_t found = block_equal(text.data + at, splat(byte));
        if (found)
            return qs_min(at + qs_lowest_bit(found), text.size);
    }
    return text.size;
}

/* Most lines end within this many bytes of any place in them. Searching all of those costs less than
 * mispredicting where to stop. */
enum { NEARBY = 4 * BLOCK };
_Static_assert((int)NEARBY <= (int)QS_PADDING, "that much is read past the end of a text");

/* The distance to the first match: `in_block` if that is under BLOCK, and else BLOCK plus `beyond`. */
QS_INLINE size_t nearest(size_t in_block, size_t beyond)
{
    return in_block + (beyond & -(in_block / BLOCK));
}

QS_INLINE const char *line_start(const char *first, const char *at, char line_end)
{
    if (at - first >= NEARBY) {
        size_t size = 0;
        UNROLLED
        for (size_t back = NEARBY; back > 0; back -= BLOCK)
            size = nearest(qs_leading_zeros(block_equal(at - back, splat(line_end))), size);
        at -= size;
        if (!QS_RARELY(size == NEARBY))
            return at;
    }
    const char *found = memrchr(first, line_end, (size_t)(at - first));
    return found ? found + 1 : first;
}

QS_INLINE size_t line_rest(struct qs_span rest, char line_end)
{
    size_t size = 0;
    UNROLLED
    for (size_t end = NEARBY; end > 0; end -= BLOCK)
        size = nearest(qs_trailing_zeros(block_equal(rest.data + end - BLOCK, splat(line_end))), size);
    if (QS_RARELY(size == NEARBY) && rest.size > NEARBY)
        return NEARBY + find_byte(qs_skip(rest, NEARBY), line_end);
    return qs_min(size, rest.size);
}

static struct qs_span line_around(struct qs_span text, const char *at, char line_end)
{
    return qs_between(line_start(text.data, at, line_end),
                      at + line_rest(qs_between(at, qs_end(text)), line_end));
}

QS_INLINE uint64_t block_sparse_members(const char *at, const struct qs_sparse_set *set)
{
    uint64_t mask = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        mask |= sparse_members(load(at + i), set) << i;
    return mask;
}

static size_t find_sparse(struct qs_span text, const struct qs_sparse_set *set)
{
    enum { STEP = LANE < 32 ? BLOCK : NEARBY };
    for (size_t at = 0;; at += STEP) {
        size_t size = 0;
        UNROLLED
        for (size_t end = STEP; end > 0; end -= BLOCK)
            size = nearest(qs_trailing_zeros(block_sparse_members(text.data + at + end - BLOCK, set)), size);
        if ((size < STEP) | (at + STEP >= text.size))
            return qs_min(at + size, text.size);
    }
}

static size_t find_after(struct qs_span text, char byte, const struct qs_set sets[2])
{
    lookup firsts = load_lookup(&sets[0]);
    lookup seconds = load_lookup(&sets[1]);
    for (size_t at = 1; at < text.size; at += BLOCK) {
        uint64_t found = block_equal(text.data + at - 1, splat(byte)) &
                         block_members(text.data + at, firsts) & block_members(text.data + at + 1, seconds);
        if (found)
            return qs_min(at + qs_lowest_bit(found), text.size);
    }
    return text.size;
}

static uint64_t match(const char *at, const struct qs_set *set)
{
    return block_members(at, load_lookup(set));
}

static void match_keys(const struct qs_pairs *pairs, const struct qs_set *set, uint64_t *masks)
{
    const lookup wanted = load_lookup(set);
    const struct qs_pairs copy = *pairs;
    for (size_t i = 0; i < copy.count; i++)
        masks[i] = block_members(qs_key(&copy, i).data, wanted) & qs_low_bits(qs_key(&copy, i).size);
}

static void mark(struct qs_span text, const struct qs_set *set, char *bitmap)
{
    lookup wanted = load_lookup(set);
    for (size_t at = 0; at < text.size; at += BLOCK)
        qs_store_word(bitmap + at / 8, block_members(text.data + at, wanted));
}

/* Lead bytes that no character has, or that the next byte makes overlong, a surrogate or too high. */
QS_INLINE flags bad_leads(lane bytes, lane next)
{
    flags below_a0 = within(next, 0x80, 0x9F);
    flags below_90 = within(next, 0x80, 0x8F);
    return within(bytes, 0xC0, 0xC1) | within(bytes, 0xF5, 0xFF) | (equal(bytes, splat('\xE0')) & below_a0) |
           (equal(bytes, splat('\xED')) & ~below_a0) | (equal(bytes, splat('\xF0')) & below_90) |
           (equal(bytes, splat('\xF4')) & ~below_90);
}

/* The lead bytes that need that check, or start four bytes. Most scripts have none. */
QS_INLINE flags rare_leads(lane bytes)
{
    return within(bytes, 0xC0, 0xC1) | equal(bytes, splat('\xE0')) | equal(bytes, splat('\xED')) |
           within(bytes, 0xF0, 0xFF);
}

/* Continuation bytes must be exactly where lead bytes require them. `expected` carries the required
 * places that lie in the next lane.
 *
 *     bytes    41 E2 82 AC C3 41
 *     required  .  .  1  1  .  1
 *     present   .  .  1  1  .  .     they differ at the last byte */
QS_INLINE uint64_t utf8_faults(const char *at, uint64_t inside, uint64_t *expected)
{
    lane bytes = load(at);
    /* With wide lanes, the check costs less than a mispredicted branch around it. */
    if (LANE < 32 && (bits(within(bytes, 0x80, 0xFF)) | *expected) == 0)
        return 0;
    uint64_t two = bits(within(bytes, 0xC0, 0xFF));
    uint64_t three = bits(within(bytes, 0xE0, 0xFF));
    uint64_t required = two << 1 | three << 2 | *expected;
    uint64_t bad = 0;
    *expected = two >> (LANE - 1) | three >> (LANE - 2);
    if (QS_RARELY(bits(rare_leads(bytes)))) {
        uint64_t four = bits(within(bytes, 0xF0, 0xFF));
        required |= four << 3;
        *expected |= four >> (LANE - 3);
        bad = bits(bad_leads(bytes, load(at + 1))) & inside;
    }
    return (required ^ (bits(within(bytes, 0x80, 0xBF)) & inside)) | bad;
}

/* Backs up to the start of the character that ends at, or is cut short at, `offset`. */
static size_t character_start(const char *text, size_t offset)
{
    for (size_t back = 1; back <= 3 && back <= offset && (uint8_t)text[offset - back] >= 0x80; back++)
        if ((uint8_t)text[offset - back] >= 0xC0)
            return offset - back;
    return offset;
}

QS_INLINE uint64_t stops_in(const char *at, lookup unwanted, uint64_t inside, uint64_t *expected)
{
    /* One place past the end counts: a character may be cut short there. */
    uint64_t faults = utf8_faults(at, inside, expected) & (inside << 1 | 1) & qs_low_bits(LANE);
    return faults | (members(load(at), unwanted) & inside);
}

static size_t skip_plain(struct qs_span text, const struct qs_set *set)
{
    lookup unwanted = load_lookup(set);
    uint64_t expected = 0;
    uint64_t stops = 0;
    size_t at = 0;
    while (at + LANE <= text.size && !(stops = stops_in(text.data + at, unwanted, UINT64_MAX, &expected)))
        at += LANE;
    if (!stops)
        stops = stops_in(text.data + at, unwanted, qs_low_bits(text.size - at), &expected);
    return stops ? character_start(text.data, at + qs_lowest_bit(stops)) : text.size;
}

/* Lists the blocks that have a member or a byte that is not ASCII, and those that a character may run
 * into. It takes no branch on what it finds, which cannot be predicted. */
QS_INLINE size_t list_unusual_blocks(struct qs_span text, lookup unwanted, struct qs_stops *list)
{
    size_t count = 0;
    uint64_t runs_over = 0;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        uint64_t found = 0;
        UNROLLED
        for (size_t i = 0; i < BLOCK; i += LANE)
            found |= members_or_high(load(text.data + at + i), unwanted) << i;
        list[count].offset = at;
        count += (found | runs_over) != 0;
        runs_over = found >> (BLOCK - 3);
    }
    return count;
}

static size_t list_stops(struct qs_span text, const struct qs_set *set, struct qs_stops *list)
{
    const lookup unwanted = load_lookup(set);
    const size_t candidates = list_unusual_blocks(text, unwanted, list);
    size_t count = 0;
    uint64_t expected = 0;
    for (size_t i = 0; i < candidates; i++) {
        const size_t at = list[i].offset;
        uint64_t stops = 0;
        UNROLLED
        for (size_t j = 0; j < BLOCK; j += LANE)
            stops |= stops_in(text.data + at + j, unwanted, UINT64_MAX, &expected) << j;
        list[count] = (struct qs_stops){at, stops & qs_low_bits(text.size - at)};
        count += list[count].bits != 0;
    }
    return count;
}

#endif
