#include "cli/result.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "commands/coding.h"
#include "commands/commands.h"

struct escape_config {
    struct coding coding;
    struct qs_encoding encoding;
    struct qs_encoding lines_encoding; /* the same, but it leaves line ends alone */
    const struct qs_charset *charset;
    bool may_harm_terminal;
    bool may_group;
};

struct escaper {
    const struct escape_config *config;
    struct qs_converter converter;
    struct qs_buffer scratch;
};

static void start_escaper(void *worker, const void *config)
{
    struct escaper *escaper = worker;
    escaper->config = config;
    escaper->converter.charset = escaper->config->charset;
}

static void stop_escaper(void *worker)
{
    struct escaper *escaper = worker;
    qs_converter_free(&escaper->converter);
    qs_buffer_free(&escaper->scratch);
}

static void escape_stream(void *worker, const struct block *block, struct result *result)
{
    struct escaper *escaper = worker;
    const struct coding *coding = &escaper->config->coding;
    struct qs_span text = stream_text(coding, block, &escaper->scratch, result);
    qs_append_encoded(&result->output, coding->kernels, &escaper->config->lines_encoding, text, NULL);
    end_stream_text(coding, block, result);
}

static enum qs_status escape_record(struct escaper *escaper, struct qs_span record, struct qs_buffer *out)
{
    const struct escape_config *config = escaper->config;
    enum qs_status status = qs_convert_text(&escaper->converter, config->coding.kernels, &record);
    if (status != QS_OK)
        return status;
    size_t start = out->size;
    qs_append_encoded(out, config->coding.kernels, &config->encoding, record, NULL);
    if (config->may_harm_terminal)
        quote_for_terminal(out, start);
    if (!config->coding.is_whole)
        qs_append_byte(out, config->coding.line_end);
    return QS_OK;
}

/* Appends several whole lines at once. Returns false instead if one may have to be refused, or ends in CRLF.
 */
static bool escape_together(struct escaper *escaper, struct qs_span lines, struct qs_buffer *out)
{
    const struct escape_config *config = escaper->config;
    if (qs_holds_byte(lines, '\r') ||
        qs_convert_text(&escaper->converter, config->coding.kernels, &lines) != QS_OK)
        return false;
    qs_append_encoded(out, config->coding.kernels, &config->lines_encoding, lines, NULL);
    return true;
}

static void escape_each(struct escaper *escaper, struct record_cursor cursor, const struct block *block,
                        struct result *result)
{
    for (struct qs_span record; next_record(&cursor, &record);) {
        enum qs_status status = escape_record(escaper, record, &result->output);
        if (status != QS_OK)
            refuse_record(result, block, record.data, status);
    }
}

static void escape_records(void *worker, const struct block *block, struct result *result)
{
    struct escaper *escaper = worker;
    struct record_cursor cursor = records_of(&escaper->config->coding, block, result);
    for (struct record_cursor group; escaper->config->may_group && next_group(&cursor, &group);)
        if (!escape_together(escaper, group.rest, &result->output))
            escape_each(escaper, group, block, result);
    escape_each(escaper, cursor, block, result);
}

static struct escape_config escape_config_of(const struct arguments *arguments)
{
    struct escape_config config = {
        .coding = coding_of(arguments),
        .encoding = encoding_of(arguments),
        .charset = charset_of(arguments, QS_FROM_UTF8),
        .may_harm_terminal = arguments->to_terminal && given(arguments, OPTION_SAFE),
    };
    config.lines_encoding = config.encoding;
    if (!config.coding.is_whole)
        qs_set_add(&config.lines_encoding.safe, config.coding.line_end);
    config.may_group =
        !config.may_harm_terminal && config.charset && qs_converts_lines_together(config.charset);
    return config;
}

void run_escape(const struct arguments *arguments)
{
    struct escape_config config = escape_config_of(arguments);
    struct command command = {
        .config = &config,
        .worker_size = sizeof(struct escaper),
        .takes_binary_stdin = true,
        .start = start_escaper,
        .process = escape_records,
        .stop = stop_escaper,
    };
    if (!has_record_operands(arguments) && !config.charset && !config.may_harm_terminal) {
        make_streaming(&command);
        command.process = escape_stream;
    }
    run_on_input(arguments, &command);
}
