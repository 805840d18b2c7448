/* The lines of a text, as records: without their line ends. */
#ifndef QS_FIND_LINES_H
#define QS_FIND_LINES_H

#include "codec/simd/kernels.h"

/* The record from `start` up to the line end at `end`. The CR of a CRLF is no part of it. */
static inline struct qs_span qs_record_before(const char *start, const char *end, char line_end)
{
    return qs_between(start, end - (line_end == '\n' && end > start && end[-1] == '\r'));
}

/* The first record of `text`. */
static inline struct qs_span qs_first_line(struct qs_span text, char line_end)
{
    size_t size = qs_find_byte(text, line_end);
    return size < text.size ? qs_record_before(text.data, text.data + size, line_end) : text;
}

/* The record that `at` is in, or whose line end it is. `text` starts with a line. */
static inline struct qs_span qs_line_around(struct qs_span text, const char *at, char line_end)
{
    const char *before = memrchr(text.data, line_end, (size_t)(at - text.data));
    const char *start = before ? before + 1 : text.data;
    const char *end = memchr(at, line_end, (size_t)(qs_end(text) - at));
    return end ? qs_record_before(start, end, line_end) : qs_between(start, qs_end(text));
}

/* The same, for padded text, and faster. */
static inline struct qs_span qs_record_around(const struct qs_kernels *kernels, struct qs_span text,
                                              const char *at, char line_end)
{
    const struct qs_span line = kernels->line_around(text, at, line_end);
    return qs_end(line) < qs_end(text) ? qs_record_before(line.data, qs_end(line), line_end) : line;
}

/* What follows the line end of `record`, which is one of the lines of `text`. */
static inline struct qs_span qs_after_line(struct qs_span text, struct qs_span record)
{
    struct qs_span rest = qs_between(qs_end(record), qs_end(text));
    return rest.size == 0 ? rest : qs_skip(rest, rest.data[0] == '\r' ? 2 : 1);
}

#endif
