#include "cli/result.h"

#include "cli/settings.h"
#include "codec/read/lines.h"

void result_writer_init(struct result_writer *writer, const struct arguments *arguments)
{
    bool oneline = given(arguments, OPTION_ONELINE);
    *writer = (struct result_writer){
        .refuses_nul = given(arguments, OPTION_NULL) && !oneline,
        .ends_lines = !given(arguments, OPTION_WHOLE),
        .line_end = line_end(arguments),
    };
    qs_quoter_init(&writer->quoter, arguments->kernels, oneline, arguments->to_terminal);
}

void quote_for_terminal(struct qs_buffer *out, size_t start)
{
    struct qs_span result = qs_skip(qs_contents(out), start);
    if (!qs_harms_terminal(result))
        return;
    struct qs_buffer harmless = {0};
    qs_append_quoted(&harmless, result, true);
    out->size = start;
    out->failed |= harmless.failed;
    qs_append(out, qs_contents(&harmless));
    qs_buffer_free(&harmless);
}

void append_lines_for_terminal(struct qs_buffer *out, struct qs_span lines, char line_end, bool is_operand)
{
    while (lines.size > 0) {
        const struct qs_span record = is_operand ? lines : qs_first_line(lines, line_end);
        const size_t start = out->size;
        lines = qs_after_line(lines, record);
        qs_append(out, record);
        quote_for_terminal(out, start);
        qs_append(out, qs_between(qs_end(record), lines.data));
    }
}
