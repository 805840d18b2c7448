#include "cli/queries.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "cli/stream.h"
#include "commands/commands.h"

static void unescape_piece(const void *context, struct qs_span piece, struct qs_buffer *out)
{
    const struct qs_splitter *splitter = context;
    char *at = qs_reserve(out, piece.size);
    if (at)
        qs_commit(out, splitter->kernels->decode(piece, splitter->rules.decoding, at));
}

QS_INLINE enum qs_status unescape_record(void *writer, const struct query *query, struct qs_buffer *out)
{
    struct qs_span text;
    enum qs_status status = qs_take_whole(query->splitter, query->number, &text);
    return status == QS_OK ? append_result(writer, text, out) : status;
}

void run_unescape(const struct arguments *arguments)
{
    struct qs_splitter splitter;
    qs_splitter_init(&splitter, arguments->kernels, splitting_of(arguments));
    struct result_writer writer;
    result_writer_init(&writer, arguments);

    bool judges_records = qs_mends_anything(splitter.rules.mending) || writer.refuses_nul ||
                          writer.quoter.oneline || writer.quoter.terminal;
    if (arguments->operand_count > 0 || judges_records)
        each_query(arguments, NULL, &splitter, unescape_record, &writer);
    else
        each_piece(arguments, unescape_piece, &splitter);
    qs_splitter_free(&splitter);
}
