#include "cli/output.h"
#include "cli/records.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "cli/stream.h"
#include "commands/commands.h"

/* So many lines are tried as one text: enough to fill vectors, and few enough that most groups are plain. */
enum { GROUP = 32 };

struct unescaper {
    const struct arguments *arguments;
    struct qs_decoding decoding;
    struct qs_repairer repairer;
    struct result_writer writer;
    struct qs_set quotable; /* --oneline may quote a line that has one of these */
    struct qs_buffer decoded;
};

static void unescape_piece(const void *context, struct qs_span piece, struct qs_buffer *out)
{
    const struct unescaper *unescaper = context;
    char *at = qs_reserve(out, piece.size);
    if (at)
        qs_commit(out, unescaper->arguments->kernels->decode(piece, unescaper->decoding, at));
}

/* Replaces `*text` with its decoded and repaired form, which is good until the next call. */
static enum qs_status unescape_text(struct unescaper *unescaper, struct qs_span *text)
{
    struct qs_span given = *text;
    unescaper->decoded.size = 0;
    unescape_piece(unescaper, given, &unescaper->decoded);
    *text = qs_contents(&unescaper->decoded);
    if (unescaper->decoded.failed)
        return QS_NO_MEMORY;
    if (qs_refuses_stray_percent(&unescaper->repairer, given, given.size - text->size))
        return QS_STRAY_PERCENT;
    return qs_needs_repair(&unescaper->repairer, *text) ? qs_repair(&unescaper->repairer, text) : QS_OK;
}

/* Appends several lines at once. Returns false instead if one may have to be refused or quoted. */
static bool unescape_together(struct unescaper *unescaper, const struct qs_span *lines, size_t count)
{
    const struct qs_kernels *kernels = unescaper->arguments->kernels;
    const struct result_writer *writer = &unescaper->writer;
    struct qs_span text = qs_between(lines[0].data, qs_end(lines[count - 1]));
    if (qs_holds_byte(text, '\r') || unescape_text(unescaper, &text) != QS_OK)
        return false;
    if ((writer->refuses_nul || writer->quoter.oneline) &&
        kernels->count(text, writer->line_end) != count - 1)
        return false;
    if (writer->quoter.oneline && kernels->find(text, &unescaper->quotable) < text.size)
        return false;
    qs_append(&output, text);
    qs_append_byte(&output, writer->line_end);
    return true;
}

static void unescape_batch(struct unescaper *unescaper, const struct batch *batch)
{
    const struct arguments *arguments = unescaper->arguments;
    /* A charset may have a state, or line ends of its own. */
    bool may_group =
        arguments->operand_count == 0 && !arguments->to_terminal && !given(arguments, OPTION_CHARSET);
    for (size_t first = 0; first < batch->count; first += GROUP) {
        size_t count = qs_min(GROUP, batch->count - first);
        size_t start = output.size;
        if (may_group && count > 1 && unescape_together(unescaper, batch->records + first, count)) {
            output_settle(start, QS_OK, origin_in(batch, first));
            continue;
        }
        for (size_t i = first; i < first + count; i++) {
            struct qs_span text = batch->records[i];
            enum qs_status status = unescape_text(unescaper, &text);
            start = output.size;
            if (status == QS_OK)
                status = append_result(&unescaper->writer, text, &output);
            output_settle(start, status, origin_in(batch, i));
        }
    }
}

static void unescape_records(struct unescaper *unescaper)
{
    unescaper->quotable = unescaper->writer.quoter.controls;
    qs_set_add(&unescaper->quotable, '$');
    qs_set_remove(&unescaper->quotable, unescaper->writer.line_end);

    struct records records;
    records_open(&records, unescaper->arguments);
    for (struct batch batch; records_next(&records, &batch);) {
        if (batch.too_large)
            output_refuse(QS_TOO_LARGE, batch.first);
        unescape_batch(unescaper, &batch);
    }
    records_close(&records);
}

void run_unescape(const struct arguments *arguments)
{
    struct unescaper unescaper = {arguments,
                                  .decoding = {.percent = true, .plus = given(arguments, OPTION_PLUS)}};
    const struct result_writer *writer = &unescaper.writer;
    qs_repairer_init(&unescaper.repairer, arguments->kernels, repair_rules_of(arguments));
    result_writer_init(&unescaper.writer, arguments);

    bool judges_records = qs_repairs_anything(unescaper.repairer.rules) || writer->refuses_nul ||
                          writer->quoter.oneline || writer->quoter.terminal;
    if (arguments->operand_count > 0 || judges_records)
        unescape_records(&unescaper);
    else
        each_piece(arguments, unescape_piece, &unescaper);
    qs_repairer_free(&unescaper.repairer);
    qs_buffer_free(&unescaper.decoded);
}
