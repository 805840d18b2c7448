#include "cli/messages.h"
#include "cli/output.h"
#include "cli/records.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "codec/stringify/json_stream.h"
#include "codec/stringify/line_reader.h"
#include "commands/commands.h"

#include <stdio.h>

enum input_format { INPUT_AUTO, INPUT_JSON, INPUT_LINES };

/* Drafts are escaped once they reach this size, while they are still in the cache. */
enum { DRAFT_HIGH_WATER = 8 << 10 };

struct stringifier {
    const struct arguments *arguments;
    struct qs_pending_pairs pending;
    struct records records;
};

static void write_drafts(struct stringifier *run)
{
    size_t start = output.size;
    qs_pending_flush(&run->pending, &output);
    if (run->arguments->to_terminal && output.size > start) {
        output.size--;
        quote_for_terminal(&output, start);
        qs_append_byte(&output, line_end(run->arguments));
    }
    output_settle(start, QS_OK, (struct origin){0});
}

/* A terminal needs each result by itself, to judge whether to quote it. */
static void after_record(struct stringifier *run)
{
    if (run->pending.finished > DRAFT_HIGH_WATER || run->arguments->to_terminal)
        write_drafts(run);
}

static void refuse(struct stringifier *run, enum qs_status status, struct origin origin)
{
    write_drafts(run);
    output_refuse(status, origin);
}

/* Ends a record of pairs. `status` and `origin` are those of its first trouble. */
static void end_record(struct stringifier *run, enum qs_status status, struct origin origin)
{
    if (status == QS_OK)
        status = qs_pending_end(&run->pending);
    if (status == QS_OK) {
        after_record(run);
        return;
    }
    qs_pending_cancel(&run->pending);
    refuse(run, status, origin);
}

static void from_assignments(struct stringifier *run)
{
    enum qs_status status = qs_pending_begin(&run->pending);
    size_t taken = 0;
    while (status == QS_OK && taken < run->arguments->operand_count)
        status = qs_pending_assignment(&run->pending, run->arguments->operands[taken++]);
    end_record(run, status, (struct origin){"argument", taken});
}

/* One record of key=value lines, which may span batches. */
struct line_record {
    bool is_begun;
    bool is_refused;
    size_t size;
};

static void refuse_lines(struct stringifier *run, struct line_record *record, enum qs_status status,
                         struct origin origin)
{
    if (!record->is_refused)
        end_record(run, status, origin);
    record->is_begun = record->is_refused = true;
}

static void take_line(struct stringifier *run, struct qs_line_reader *reader, struct line_record *record,
                      struct qs_span line, struct origin origin)
{
    enum qs_status status = record->is_begun ? QS_OK : qs_pending_begin(&run->pending);
    record->is_begun = true;
    if (status == QS_OK && qs_is_record_break(reader, line)) {
        if (!record->is_refused)
            end_record(run, QS_OK, origin);
        *record = (struct line_record){.is_begun = true};
        status = qs_pending_begin(&run->pending);
    } else if (status == QS_OK && !record->is_refused) {
        record->size += line.size;
        status = record->size > QS_MAX_RECORD ? QS_TOO_LARGE : qs_read_line(reader, line);
    }
    if (status != QS_OK)
        refuse_lines(run, record, status, origin);
}

static void from_lines(struct stringifier *run)
{
    struct qs_line_reader reader = {
        .pending = &run->pending,
        .exact = given(run->arguments, OPTION_NULL),
        .doubts_json = run->arguments->choices[OPTION_INPUT_FORMAT] == INPUT_AUTO,
    };
    struct line_record record = {0};
    for (struct batch batch; records_next(&run->records, &batch); write_drafts(run)) {
        if (batch.too_large)
            refuse_lines(run, &record, QS_TOO_LARGE, batch.first);
        for (size_t i = 0; i < batch.count; i++)
            take_line(run, &reader, &record, batch.records[i], origin_in(&batch, i));
    }
    if (record.is_begun && !record.is_refused)
        end_record(run, QS_OK, (struct origin){"line", run->records.taken});
    qs_line_reader_free(&reader);
}

/* `operand` counts from 1, and is 0 for stdin. */
static void refuse_json(struct stringifier *run, const struct qs_json_stream *stream, enum qs_status status,
                        size_t operand)
{
    struct origin origin = {operand ? "argument" : "line", operand ? operand : stream->record_start.line};
    if (status == QS_NO_MEMORY)
        refuse(run, status, origin);
    if (!count_refusal())
        return;
    write_drafts(run);
    output_flush();
    struct qs_span key = qs_contents(&stream->record.culprit);
    note("%s %zu: %s%s%s%s (line %zu, column %zu)", origin.unit, origin.number, key.size ? "key " : "",
         key.size ? quoted(key) : "", key.size ? ": " : "", status_message(status), stream->problem.line,
         stream->problem.column);
}

/* Returns how much of `text` is done with. */
static size_t take_json(struct stringifier *run, struct qs_json_stream *stream, struct qs_span text,
                        bool is_last, size_t operand)
{
    if (qs_json_feed(stream, text, is_last) != QS_OK)
        refuse(run, QS_NO_MEMORY, (struct origin){0});
    for (enum qs_status status; (status = qs_json_next(stream)) != QS_NEED_INPUT;) {
        if (status == QS_OK)
            after_record(run);
        else
            refuse_json(run, stream, status, operand);
    }
    write_drafts(run);
    return qs_json_used(stream);
}

/* Reads one operand, or all of stdin if `operand` is 0. */
static void from_json(struct stringifier *run, size_t operand)
{
    const struct arguments *arguments = run->arguments;
    bool nested = given(arguments, OPTION_NESTED);
    enum qs_arrays arrays = nested && !given(arguments, OPTION_ARRAYS)
                                ? QS_ARRAYS_INDEX
                                : (enum qs_arrays)arguments->choices[OPTION_ARRAYS];
    struct qs_json_stream stream;
    qs_json_stream_init(&stream, &run->pending, arrays, nested);
    if (operand > 0)
        take_json(run, &stream, arguments->operands[operand - 1], true, operand);
    for (struct input *input = &run->records.input; operand == 0; input_read_plenty(input)) {
        input->used += take_json(run, &stream, input_pending(input), input->ended, 0);
        if (input->ended)
            break;
    }
    qs_json_stream_free(&stream);
}

/* The first byte that is not white space, or EOF. */
static int first_byte(struct stringifier *run)
{
    struct input *input = &run->records.input;
    if (run->arguments->operand_count > 0)
        return (uint8_t)*qs_json_skip_space(run->arguments->operands[0].data);
    for (size_t spaces = 0;; input_read(input)) {
        struct qs_span text = input_pending(input);
        spaces = (size_t)(qs_json_skip_space(text.data + spaces) - text.data);
        if (spaces < text.size || spaces > QS_MAX_RECORD)
            return (uint8_t)text.data[spaces];
        if (input->ended)
            return EOF;
    }
}

void run_stringify(const struct arguments *arguments)
{
    struct stringifier run = {.arguments = arguments};
    qs_pending_init(&run.pending, arguments->kernels, stringify_rules_of(arguments));
    records_open(&run.records, arguments);

    enum input_format format = (enum input_format)arguments->choices[OPTION_INPUT_FORMAT];
    if (format == INPUT_AUTO) {
        /* Blank input is JSON with no values, so that a filter that lets nothing through gives nothing. */
        int first = first_byte(&run);
        format = first == '{' || first == '[' || first == EOF ? INPUT_JSON : INPUT_LINES;
    }
    if (format == INPUT_JSON) {
        for (size_t operand = arguments->operand_count > 0; operand <= arguments->operand_count; operand++)
            from_json(&run, operand);
    } else if (arguments->operand_count > 0) {
        from_assignments(&run);
    } else {
        from_lines(&run);
    }
    write_drafts(&run);
    records_close(&run.records);
    qs_pending_free(&run.pending);
}
