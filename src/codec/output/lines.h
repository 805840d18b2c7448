/* Writes pairs as key=value lines, which stringify reads back whatever their bytes. */
#ifndef QS_LINES_H
#define QS_LINES_H

#include "codec/base/pairs.h"
#include "codec/text/quote.h"

struct qs_lines_writer {
    struct qs_quoter keys;
    struct qs_quoter values;
    char line_end;
};

static inline struct qs_span qs_lines_separator(char line_end)
{
    return line_end == '\n' ? QS_LITERAL("--\n") : QS_LITERAL("--\0");
}

void qs_lines_writer_init(struct qs_lines_writer *writer, const struct qs_kernels *kernels, char line_end,
                          bool terminal);

/* Starts with the separator. */
void qs_write_lines(const struct qs_lines_writer *writer, const struct qs_pairs *pairs,
                    struct qs_buffer *out);

#endif
