#include "cli/output.h"
#include "cli/records.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "cli/stream.h"
#include "commands/commands.h"

struct escaper {
    const struct arguments *arguments;
    struct qs_encoding encoding;
    struct qs_converter converter;
};

static void escape_piece(const void *context, struct qs_span piece, struct qs_buffer *out)
{
    const struct escaper *escaper = context;
    qs_append_encoded(out, escaper->arguments->kernels, &escaper->encoding, piece, NULL);
}

static enum qs_status escape_record(struct escaper *escaper, struct qs_span record, struct qs_buffer *out)
{
    const struct arguments *arguments = escaper->arguments;
    enum qs_status status = qs_convert_text(&escaper->converter, arguments->kernels, &record);
    if (status != QS_OK)
        return status;
    size_t start = out->size;
    escape_piece(escaper, record, out);
    if (arguments->to_terminal)
        quote_for_terminal(out, start);
    if (!given(arguments, OPTION_WHOLE))
        qs_append_byte(out, line_end(arguments));
    return QS_OK;
}

static void escape_records(struct escaper *escaper)
{
    struct records records;
    records_open(&records, escaper->arguments);
    for (struct batch batch; records_next(&records, &batch);) {
        if (batch.too_large)
            output_refuse(QS_TOO_LARGE, batch.first);
        for (size_t i = 0; i < batch.count; i++) {
            size_t start = output.size;
            output_settle(start, escape_record(escaper, batch.records[i], &output), origin_in(&batch, i));
        }
    }
    records_close(&records);
    qs_converter_free(&escaper->converter);
}

void run_escape(const struct arguments *arguments)
{
    struct escaper escaper = {
        arguments, encoding_of(arguments), {.charset = charset_of(arguments, QS_FROM_UTF8)}};
    if (arguments->operand_count > 0 || escaper.converter.charset ||
        (arguments->to_terminal && given(arguments, OPTION_SAFE))) {
        escape_records(&escaper);
        return;
    }
    if (!given(arguments, OPTION_WHOLE))
        qs_set_add(&escaper.encoding.safe, line_end(arguments));
    each_piece(arguments, escape_piece, &escaper);
}
