/* Kernels for percent coding. Part of algorithms.h. */
#ifndef QS_SIMD_PERCENT_H
#define QS_SIMD_PERCENT_H

struct encoder {
    lookup safe;
    lane space;
};

/* Escapes only the bytes in the mask `inside`. */
QS_INLINE char *encode_lane(const char *at, const char *literal, struct encoder encoder, uint64_t inside,
                            char *out)
{
    lane bytes = load(at);
    flags is_data = equal(literal ? load(literal) : splat(0), splat(0));
    uint64_t escaped = ~members(bytes, encoder.safe) & bits(is_data) & inside;
    lane plain = choose(equal(bytes, splat(' ')) & is_data, encoder.space, bytes);
    return expand(out, plain, hex_digits(bytes >> 4), hex_digits(bytes & 15), escaped);
}

QS_INLINE char *encode_lanes(struct qs_span text, const char *literal, const struct qs_encoding *encoding,
                             char *out)
{
    struct encoder encoder = {load_lookup(&encoding->safe), splat(encoding->plus ? '+' : ' ')};
    size_t at = 0;
    for (; at + LANE < text.size; at += LANE)
        out = encode_lane(text.data + at, literal ? literal + at : NULL, encoder, qs_low_bits(LANE), out);
    out =
        encode_lane(text.data + at, literal ? literal + at : NULL, encoder, qs_low_bits(text.size - at), out);
    return out - (at + LANE - text.size); /* the last lane copied some padding */
}

static char *encode(struct qs_span text, const char *literal, const struct qs_encoding *encoding, char *out)
{
    return literal ? encode_lanes(text, literal, encoding, out) : encode_lanes(text, NULL, encoding, out);
}

/* x86 has no shift of single bytes. */
typedef uint16_t lane_of_pairs __attribute__((vector_size(LANE)));

struct decoder {
    flags is_on; /* all or none: whether %HH is decoded */
    lane plus;   /* XORed with a +: 0, or what makes it a space */
};

QS_INLINE struct decoder decoder_for(struct qs_decoding decoding)
{
    return (struct decoder){equal(splat(decoding.percent ? 1 : 0), splat(1)),
                            splat(decoding.plus ? ' ' ^ '+' : 0)};
}

/* Puts the byte of each %HH in place of its %, and returns a mask of those places. Escapes cannot
 * overlap, because % is no hex digit.
 *
 *     at      a % 2 F % z
 *     at + 1  % 2 F % z
 *     at + 2  2 F % z
 *     bytes   a / 2 F % z       the caller drops the two bytes after each place */
QS_INLINE uint64_t decode_lane(const char *at, struct decoder decoder, lane *bytes)
{
    lane given = load(at);
    flags is_escape = equal(given, splat('%')) & decoder.is_on;
    lane high = hex_values(load(at + 1), &is_escape);
    lane low = hex_values(load(at + 2), &is_escape);
    *bytes = choose(is_escape, (lane)((lane_of_pairs)(high & 15) << 4) | (low & 15),
                    given ^ choose(equal(given, splat('+')), decoder.plus, splat(0)));
    return bits(is_escape);
}

/* A block whose escapes are decoded where they stand. Its other bytes have yet to be dropped. */
struct decoded_block {
    lane lanes[BLOCK / LANE];
    uint64_t kept;
};

/* Decoding and compressing alternate, on this many blocks each. In one loop, compressing would stall on
 * the mask that decoding has only just begun to work out. */
enum { BLOCKS_IN_GROUP = 16, GROUP_BYTES = BLOCKS_IN_GROUP * BLOCK };

/* Keeps the bytes in `wanted` that are not the digits of an escape. `*digits_ahead` carries the digits that
 * lie in the next block. */
QS_INLINE void decode_block(const char *at, struct decoder decoder, uint64_t wanted, uint64_t *digits_ahead,
                            struct decoded_block *block)
{
    uint64_t escapes = 0;
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        escapes |= decode_lane(at + i, decoder, &block->lanes[i / LANE]) << i;
    block->kept = wanted & ~(escapes << 1 | escapes << 2 | *digits_ahead);
    *digits_ahead = escapes >> (BLOCK - 1) | escapes >> (BLOCK - 2);
}

QS_INLINE char *compress_block(char *out, const struct decoded_block *block)
{
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANE)
        out = compress(out, &block->lanes[i / LANE], block->kept >> i);
    return out;
}

QS_INLINE char *decode_blocks(struct qs_span text, struct decoder decoder, char *out)
{
    uint64_t digits_ahead = 0;
    struct decoded_block group[BLOCKS_IN_GROUP];
    for (; text.size > GROUP_BYTES; text = qs_skip(text, GROUP_BYTES)) {
        for (size_t i = 0; i < BLOCKS_IN_GROUP; i++)
            decode_block(text.data + i * BLOCK, decoder, UINT64_MAX, &digits_ahead, &group[i]);
        for (size_t i = 0; i < BLOCKS_IN_GROUP; i++)
            out = compress_block(out, &group[i]);
    }
    for (size_t at = 0; at < text.size; at += BLOCK) {
        decode_block(text.data + at, decoder, qs_low_bits(text.size - at), &digits_ahead, group);
        out = compress_block(out, group);
    }
    return out;
}

/* With constant rules, the compiler leaves out what the usual case does not need. */
static char *decode(struct qs_span text, struct qs_decoding decoding, char *out)
{
    if (decoding.percent && !decoding.plus)
        return decode_blocks(text, decoder_for((struct qs_decoding){.percent = true}), out);
    return decode_blocks(text, decoder_for(decoding), out);
}

#endif
