/* Writes a result that is plain text, as opposed to JSON: quoted if it must be, then its line end. */
#ifndef QS_RESULT_H
#define QS_RESULT_H

#include "cli/arguments.h"
#include "codec/base/status.h"
#include "codec/text/quote.h"

struct result_writer {
    struct qs_quoter quoter;
    bool refuses_nul;
    bool ends_lines;
    char line_end;
};

void result_writer_init(struct result_writer *writer, const struct arguments *arguments);

/* `text` is padded. */
static inline enum qs_status append_result(const struct result_writer *writer, struct qs_span text,
                                           struct qs_buffer *out)
{
    if (writer->refuses_nul && qs_holds_byte(text, '\0'))
        return QS_NUL_IN_RESULT;
    qs_append_shown(out, &writer->quoter, text);
    if (writer->ends_lines)
        qs_append_byte(out, writer->line_end);
    return QS_OK;
}

/* For a result that was written straight to `out`, from `start` on: quotes it for a terminal. */
void quote_for_terminal(struct qs_buffer *out, size_t start);

/* Appends whole lines, each quoted if it could harm a terminal. An operand is one line, whatever it holds. */
void append_lines_for_terminal(struct qs_buffer *out, struct qs_span lines, char line_end, bool is_operand);

#endif
