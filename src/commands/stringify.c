/* A record may span blocks, so one reader follows each input in order. To spread the work, other readers
 * first convert the objects that each block starts with. That counts only if no record was open there, which
 * is always so for JSON lines. */
#include "cli/environment.h"
#include "cli/messages.h"
#include "cli/report.h"
#include "cli/result.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "codec/read/url.h"
#include "codec/stringify/reader.h"
#include "commands/coding.h"
#include "commands/commands.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_PENDING = 8 << 10, /* queries are escaped at this size, while they are still in the cache */
    MOST_OUTPUT =
        512 << 10, /* is written before more is made, since a block can give far more than its size */
    LONGEST_WORDING = 1 << 10,
};

struct stringify_config {
    struct coding coding;
    struct qs_input_rules input;
    struct qs_stringify_rules output;
    bool to_terminal;
    size_t operand_count;
    size_t url_operands;   /* 1 if a URL came before those */
    bool prints_lone_base; /* for blank input. With --url, a filter that passes nothing gives nothing */
};

struct stringifier {
    const struct stringify_config *config;
    struct qs_pending_pairs pending;
    struct qs_reader reader;
    bool is_inside_block;
    bool has_input;
};

static void start_stringifier(void *worker, const void *shared)
{
    struct stringifier *stringifier = worker;
    const struct stringify_config *config = stringifier->config = shared;
    qs_pending_init(&stringifier->pending, config->coding.kernels, config->output);
    qs_reader_init(&stringifier->reader, &stringifier->pending, &config->input);
}

static void stop_stringifier(void *worker)
{
    struct stringifier *stringifier = worker;
    qs_reader_free(&stringifier->reader);
    qs_pending_free(&stringifier->pending);
}

static void write_queries(struct stringifier *stringifier, struct qs_buffer *out)
{
    size_t start = out->size;
    qs_pending_flush(&stringifier->pending, out);
    if (stringifier->config->to_terminal && out->size > start) {
        out->size--;
        quote_for_terminal(out, start);
        qs_append_byte(out, stringifier->config->coding.line_end);
    }
}

/* Returns whether there is room for more. A terminal needs each query by itself, to judge whether to quote
 * it. */
static bool after_record(struct stringifier *stringifier, struct qs_buffer *out)
{
    if (stringifier->pending.finished > MOST_PENDING || stringifier->config->to_terminal)
        write_queries(stringifier, out);
    return out->size < MOST_OUTPUT && !out->failed;
}

static void convert_leading_objects(void *worker, const struct block *block, struct result *result)
{
    struct stringifier *stringifier = worker;
    const struct stringify_config *config = stringifier->config;
    struct qs_json_stream *stream = &stringifier->reader.json;
    struct qs_span text = block->text.span;
    if (block->kind == BLOCK_OPERAND || !config->coding.is_text || config->input.format >= QS_INPUT_LINES ||
        *qs_json_skip_space(text.data) != '{' || qs_json_feed(stream, text, false) != QS_OK)
        return;
    while (qs_json_take_object(stream) && after_record(stringifier, &result->output))
        continue;
    write_queries(stringifier, &result->output);
    result->done = result->output.size > 0 ? (size_t)(stream->at - text.data) : 0;
}

static const char *reason_for(const struct stringifier *stringifier, enum qs_status status)
{
    if (status == QS_RAGGED_ROW && stringifier->reader.lines.is_table)
        return "the row has more or fewer cells than the header, or a quote that is not closed";
    if (status == QS_NO_BASE && stringifier->reader.lines.lacks_base_column)
        return "this is read as a header, and lacks the column that --url names; for a path, start that with "
               "./";
    if (status == QS_NO_BASE && stringifier->config->input.base_name.size > 0)
        return "the record has no URL in the column or member that --url names";
    return status_message(status);
}

static void refuse(struct stringifier *stringifier, const struct block *block, struct result *result,
                   enum qs_status status, struct qs_refusal refusal)
{
    write_queries(stringifier, &result->output);
    if (status == QS_NO_MEMORY || result->diagnostics.refusals >= DESCRIBED_REFUSALS) {
        refuse_record(result, block, NULL, status);
        return;
    }
    char place[LONGEST_WORDING / 8] = "";
    if (refusal.fault.line > 0)
        (void)snprintf(place, sizeof place, " (line %zu, column %zu)", refusal.fault.line,
                       refusal.fault.column);
    char wording[LONGEST_WORDING];
    if (refusal.key.size > 0)
        (void)snprintf(wording, sizeof wording, "key %s: %s%s", quoted(refusal.key), status_message(status),
                       place);
    else
        (void)snprintf(wording, sizeof wording, "%s%s", reason_for(stringifier, status), place);
    if (block->kind == BLOCK_OPERAND)
        refusal.line =
            stringifier->config->url_operands + (refusal.fault.line > 0 ? block->first_line : refusal.line);
    refuse_line(result, block, refusal.line, qs_string(wording));
}

/* KEY=VALUE operands make one query together. */
static bool follow_assignment(void *worker, const struct block *block, struct result *result)
{
    struct stringifier *stringifier = worker;
    struct qs_line_reader *lines = &stringifier->reader.lines;
    enum qs_status status = qs_line_reader_assign(lines, block->text.span,
                                                  block->first_line == stringifier->config->operand_count);
    if (status == QS_OK)
        write_queries(stringifier, &result->output);
    else if (status != QS_NEED_INPUT)
        refuse(stringifier, block, result, status, (struct qs_refusal){.line = lines->refused_line});
    return false;
}

static void begin_block(struct stringifier *stringifier, const struct block *block, struct result *result)
{
    const struct coding *coding = &stringifier->config->coding;
    struct qs_reader *reader = &stringifier->reader;
    if (!qs_reader_is_idle(reader))
        result->output.size = result->done = 0;
    struct qs_piece piece = {
        .text = block->text,
        .is_last = block->is_last && !block->is_cut_short,
        .converted = result->done,
        .first_line = block->kind != BLOCK_OPERAND && coding->is_text ? block->first_line : 0,
    };
    if (qs_reader_feed(reader, piece) != QS_OK)
        refuse_record(result, block, NULL, QS_NO_MEMORY);
    if (reader->format >= QS_INPUT_LINES && coding->is_text)
        note_lone_cr(block, result);
}

static bool follow_input(void *worker, const struct block *block, struct result *result)
{
    struct stringifier *stringifier = worker;
    struct qs_reader *reader = &stringifier->reader;
    if (!stringifier->is_inside_block)
        begin_block(stringifier, block, result);
    enum qs_status status;
    do {
        status = qs_reader_next(reader);
        if (status != QS_OK && status != QS_NEED_INPUT)
            refuse(stringifier, block, result, status, reader->refusal);
    } while (status != QS_NEED_INPUT && after_record(stringifier, &result->output));
    stringifier->has_input |= qs_json_skip_space(block->text.span.data) < qs_end(block->text.span);
    if (block->is_last && !block->is_cut_short && !stringifier->has_input &&
        stringifier->config->prints_lone_base)
        result->output.failed |= qs_pending_begin(&stringifier->pending) != QS_OK ||
                                 qs_pending_end(&stringifier->pending) != QS_OK;
    write_queries(stringifier, &result->output);
    stringifier->is_inside_block = status != QS_NEED_INPUT;
    if (block->is_last && !stringifier->is_inside_block)
        qs_reader_restart(reader);
    return stringifier->is_inside_block;
}

/* Under -f, a path is a file's. */
static bool is_base(const struct arguments *arguments, struct qs_span operand)
{
    const struct qs_span address = qs_first(operand, qs_find_byte(operand, '?'));
    if (qs_scheme_size(operand) > 0)
        return true;
    if (given(arguments, OPTION_FILES) || qs_guess_format(operand) == QS_INPUT_JSON ||
        qs_holds_byte(address, '=') || names_regular_file(operand))
        return false;
    if (address.size < operand.size || qs_holds_any(address, QS_LITERAL(":/")) ||
        qs_starts_with(address, QS_LITERAL("www.")))
        return true;
    if (qs_holds_byte(address, '.') && arguments->operand_count > 1)
        note("argument 1: note: this is read as a key; if it is a host, give: --url %s", quoted(operand));
    return false;
}

/* The NAME of --url .NAME, or else an empty span. ./s and ../s are paths. */
static struct qs_span base_name_of(const struct arguments *arguments)
{
    const struct qs_span url = arguments->texts[OPTION_URL];
    const bool is_name =
        qs_starts_with(url, QS_LITERAL(".")) && !qs_holds_byte(QS_LITERAL("./?#"), qs_byte_at(url, 1));
    return qs_skip(url, is_name ? 1 : url.size);
}

/* A first operand that starts as a URL or a path stands for --url. Returns whether there was one. */
static bool take_url_operand(struct arguments *arguments)
{
    if (arguments->operand_count == 0 || given(arguments, OPTION_URL))
        return false;
    struct qs_span first = arguments->operands[0];
    if (!is_base(arguments, first))
        return false;
    arguments->is_given[OPTION_URL] = true;
    arguments->texts[OPTION_URL] = first;
    arguments->operands++;
    arguments->operand_count--;
    if (arguments->operand_count == 1 && qs_equal(arguments->operands[0], QS_LITERAL("-")))
        arguments->operand_count = 0;
    return true;
}

static struct qs_input_rules input_rules_of(const struct arguments *arguments)
{
    enum qs_arrays arrays = (enum qs_arrays)arguments->choices[OPTION_ARRAYS];
    bool nested = given(arguments, OPTION_NESTED) || given(arguments, OPTION_DOTS);
    struct qs_input_rules rules = {
        .format = (enum qs_input_format)arguments->choices[OPTION_INPUT_FORMAT],
        .arrays = nested && !given(arguments, OPTION_ARRAYS) ? QS_ARRAYS_INDEX : arrays,
        .repeats = arrays,
        .nested = nested,
        .dots = given(arguments, OPTION_DOTS),
        .base_name = base_name_of(arguments),
        .exact_lines = !reads_text_lines(arguments),
    };
    if (rules.format == QS_INPUT_AUTO && has_record_operands(arguments))
        rules.format =
            qs_guess_format(arguments->operands[0]) == QS_INPUT_JSON ? QS_INPUT_JSON : QS_INPUT_LINES;
    if (arrays != QS_ARRAYS_REPEAT)
        rules.seed = random_seed();
    return rules;
}

void run_stringify(const struct arguments *given_arguments)
{
    struct arguments arguments = *given_arguments;
    bool has_url_operand = take_url_operand(&arguments);
    /* A base by itself does not wait for pairs to be typed. */
    static char no_pairs[2 + QS_PADDING] = "{}";
    struct qs_span lone_operand = {no_pairs, 2};
    if (has_url_operand && given_arguments->operand_count == 1 && !given(&arguments, OPTION_FILES) &&
        !given(&arguments, OPTION_INPUT_FORMAT) && isatty(STDIN_FILENO)) {
        arguments.operands = &lone_operand;
        arguments.operand_count = 1;
    }
    struct stringify_config config = {
        .coding = coding_of(&arguments),
        .input = input_rules_of(&arguments),
        .output = stringify_rules_of(&arguments),
        .to_terminal = arguments.to_terminal,
        .operand_count = arguments.operand_count,
        .url_operands = has_url_operand,
        .prints_lone_base = has_url_operand && given_arguments->operand_count == 1,
    };
    if (config.input.base_name.size > 0) {
        if (config.input.format == QS_INPUT_LINES)
            quit(EXIT_USAGE, "--url .NAME needs a table or JSON; for a path, start it with ./");
        config.output.base = (struct qs_span){0};
        config.output.has_own_bases = true;
    }
    bool takes_assignments = has_record_operands(&arguments) && config.input.format == QS_INPUT_LINES;
    struct command command = {
        .config = &config,
        .worker_size = sizeof(struct stringifier),
        .start = start_stringifier,
        .process = convert_leading_objects,
        .follow = takes_assignments ? follow_assignment : follow_input,
        .stop = stop_stringifier,
    };
    run_on_input(&arguments, &command);
}
