#include "cli/result.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "commands/coding.h"
#include "commands/commands.h"

struct unescape_config {
    struct coding coding;
    struct qs_decoding decoding;
    struct qs_repair_rules repair;
    struct result_writer writer;
    struct qs_set quotable; /* --oneline may quote a line that has one of these */
    bool may_group;
};

struct unescaper {
    const struct unescape_config *config;
    struct qs_repairer repairer;
    struct qs_buffer scratch;
};

static void start_unescaper(void *worker, const void *config)
{
    struct unescaper *unescaper = worker;
    unescaper->config = config;
    qs_repairer_init(&unescaper->repairer, unescaper->config->coding.kernels, unescaper->config->repair);
}

static void stop_unescaper(void *worker)
{
    struct unescaper *unescaper = worker;
    qs_repairer_free(&unescaper->repairer);
    qs_buffer_free(&unescaper->scratch);
}

static void append_decoded(const struct unescape_config *config, struct qs_span text, struct qs_buffer *out)
{
    char *at = qs_reserve(out, text.size);
    if (at)
        qs_commit(out, config->coding.kernels->decode(text, config->decoding, at));
}

static void unescape_stream(void *worker, const struct block *block, struct result *result)
{
    struct unescaper *unescaper = worker;
    const struct unescape_config *config = unescaper->config;
    append_decoded(config, stream_text(&config->coding, block, &unescaper->scratch, result), &result->output);
    end_stream_text(&config->coding, block, result);
}

/* Replaces `*text` with its decoded and repaired form, which is good until the next call. */
static enum qs_status unescape_text(struct unescaper *unescaper, struct qs_span *text)
{
    struct qs_span given = *text;
    unescaper->scratch.size = 0;
    append_decoded(unescaper->config, given, &unescaper->scratch);
    *text = qs_contents(&unescaper->scratch);
    if (unescaper->scratch.failed)
        return QS_NO_MEMORY;
    if (qs_refuses_stray_percent(&unescaper->repairer, given, given.size - text->size))
        return QS_STRAY_PERCENT;
    return qs_needs_repair(&unescaper->repairer, *text) ? qs_repair(&unescaper->repairer, text) : QS_OK;
}

/* Appends several whole lines at once. Returns false instead if one may have to be refused or quoted. */
static bool unescape_together(struct unescaper *unescaper, struct qs_span lines, struct qs_buffer *out)
{
    const struct unescape_config *config = unescaper->config;
    const struct qs_kernels *kernels = config->coding.kernels;
    char line_end = config->coding.line_end;
    bool oneline = config->writer.quoter.oneline;
    struct qs_span text = lines;
    if (qs_holds_byte(lines, '\r') || unescape_text(unescaper, &text) != QS_OK)
        return false;
    if ((config->writer.refuses_nul || oneline) &&
        kernels->count(text, line_end) != kernels->count(lines, line_end))
        return false;
    if (oneline && kernels->find(text, &config->quotable) < text.size)
        return false;
    qs_append(out, text);
    return true;
}

static void unescape_each(struct unescaper *unescaper, struct record_cursor cursor, const struct block *block,
                          struct result *result)
{
    for (struct qs_span record; next_record(&cursor, &record);) {
        struct qs_span text = record;
        enum qs_status status = unescape_text(unescaper, &text);
        if (status == QS_OK)
            status = append_result(&unescaper->config->writer, text, &result->output);
        if (status != QS_OK)
            refuse_record(result, block, record.data, status);
    }
}

static void unescape_records(void *worker, const struct block *block, struct result *result)
{
    struct unescaper *unescaper = worker;
    struct record_cursor cursor = records_of(&unescaper->config->coding, block, result);
    for (struct record_cursor group; unescaper->config->may_group && next_group(&cursor, &group);)
        if (!unescape_together(unescaper, group.rest, &result->output))
            unescape_each(unescaper, group, block, result);
    unescape_each(unescaper, cursor, block, result);
}

static struct unescape_config unescape_config_of(const struct arguments *arguments)
{
    struct unescape_config config = {
        .coding = coding_of(arguments),
        .decoding = {.percent = true, .plus = given(arguments, OPTION_PLUS)},
        .repair = repair_rules_of(arguments),
    };
    result_writer_init(&config.writer, arguments);
    config.quotable = config.writer.quoter.controls;
    qs_set_add(&config.quotable, '$');
    qs_set_remove(&config.quotable, config.coding.line_end);
    config.may_group = !arguments->to_terminal &&
                       (!config.repair.charset || qs_converts_lines_together(config.repair.charset));
    return config;
}

void run_unescape(const struct arguments *arguments)
{
    struct unescape_config config = unescape_config_of(arguments);
    struct command command = {
        .config = &config,
        .worker_size = sizeof(struct unescaper),
        .takes_binary_stdin = true,
        .start = start_unescaper,
        .process = unescape_records,
        .stop = stop_unescaper,
    };
    const struct result_writer *writer = &config.writer;
    bool checks_records = qs_repairs_anything(config.repair) || writer->refuses_nul ||
                          writer->quoter.oneline || writer->quoter.terminal;
    if (!has_record_operands(arguments) && !checks_records) {
        make_streaming(&command);
        command.process = unescape_stream;
    }
    run_on_input(arguments, &command);
}
