/* A line with every escape and up to three layers of percent-encoding undone, and no colour codes.
 * Each byte remembers how it was written and where, so the rules for secrets are written once, for plain
 * text. */
#ifndef QS_DECODED_LINE_H
#define QS_DECODED_LINE_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

/* A byte's level says how deeply it was wrapped: QS_DEPTH_STEP for each layer of percent-encoding, plus its
 * escaping. That is 0 for none, 1 for \" or CSV's "", 2 for \\\", and from QS_NAMED up for the forms that
 * name a character, such as &quot; and \x22. A string ends at a quote of its own level, or a lower one. */
enum { QS_NAMED = 16, QS_DEPTH_STEP = 32, QS_MOST_PERCENT_LAYERS = 3 };

/* All zeros is ready for use. */
struct qs_decoded_line {
    struct qs_span source;
    /* Padded. A line feed of level 0 stands before it and another after, so that scans stop by themselves. */
    struct qs_span text;
    uint8_t *levels;
    uint32_t *offsets; /* in the source, of each byte and of the end */
    struct qs_buffer storage;
};

/* Returns false if memory ran out. */
bool qs_decode_line(struct qs_decoded_line *line, const struct qs_kernels *kernels, struct qs_span source);

/* For a log that has them between its columns, where they end a value as a space does. */
void qs_take_no_break_spaces_as_plain(struct qs_decoded_line *line);

static inline unsigned qs_level(const struct qs_decoded_line *line, const char *at)
{
    return line->levels[at - line->text.data];
}

/* How many times the byte was percent-encoded. */
static inline unsigned qs_depth(const struct qs_decoded_line *line, const char *at)
{
    return qs_level(line, at) / QS_DEPTH_STEP;
}

static inline const char *qs_in_source(const struct qs_decoded_line *line, const char *at)
{
    return line->source.data + line->offsets[at - line->text.data];
}

/* The first byte that was written at or after `source`, or the end. */
const char *qs_in_decoded(const struct qs_decoded_line *line, const char *source);

static inline bool qs_is_quote(char byte)
{
    return byte == '"' || byte == '\'' || byte == '`';
}

static inline bool qs_is_line_break(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Whether the byte is a blank in text that is encoded `depth` times. Form encoding writes one as +. */
static inline bool qs_is_blank_at(const struct qs_decoded_line *line, const char *at, unsigned depth)
{
    return qs_is_blank(*at) ? qs_depth(line, at) <= depth : *at == '+' && qs_depth(line, at) < depth;
}

static inline const char *qs_skip_blanks(const struct qs_decoded_line *line, const char *at, unsigned depth)
{
    while (qs_is_blank_at(line, at, depth))
        at++;
    return at;
}

#endif
