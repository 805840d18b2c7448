#include "cli/report.h"
#include "cli/result.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "codec/base/key_list.h"
#include "codec/read/formats.h"
#include "codec/redact/redactor.h"
#include "codec/redact/shapes.h"
#include "commands/check.h"
#include "commands/commands.h"
#include "pipeline/write.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_NAMED_KEYS = 8 };

struct redact_config {
    struct qs_redact_rules rules;
    bool to_terminal;
    struct qs_tally *tally; /* of the whole run, once it has finished */
};

struct redact_worker {
    const struct redact_config *config;
    struct qs_redactor redactor;
    struct qs_buffer unquoted; /* the text, where that is not the output */
};

static void start_redacting(void *state, const void *config)
{
    struct redact_worker *worker = state;
    worker->config = config;
    qs_redactor_init(&worker->redactor, &worker->config->rules);
}

static void stop_redacting(void *state)
{
    struct redact_worker *worker = state;
    qs_redactor_free(&worker->redactor);
    qs_buffer_free(&worker->unquoted);
}

/* Such a table may have LFs too, in its cells. */
static bool has_secret_header_before_cr(const struct qs_read_rules *rules, const struct block *block)
{
    if (block->kind != BLOCK_RECORDS || block->first_line != 1 || !(block->survey & QS_HAS_LONE_CR))
        return false;
    struct qs_table_header table = {0};
    const struct qs_span line = qs_first_line(block->text.span, rules->line_end);
    const struct qs_span header = qs_first(line, qs_find_byte(line, '\r'));
    return header.size < line.size && qs_read_header(rules, &table, header) && table.has_secret;
}

static void redact_block(void *state, const struct block *block, struct result *result)
{
    struct redact_worker *worker = state;
    const struct redact_config *config = worker->config;
    struct qs_buffer *out = &result->output;
    if (block->byte_order_mark.size > 0 && !config->rules.lists_changes)
        qs_append(out, block->byte_order_mark);
    if (block->kind == BLOCK_OVERSIZED)
        return;
    if (ends_lines_in_cr(block, config->rules.reading.line_end) ||
        has_secret_header_before_cr(&config->rules.reading, block)) {
        refuse_record(result, block, block->text.span.data, QS_CR_IN_RECORD);
        return;
    }

    struct qs_redactor *redactor = &worker->redactor;
    const struct qs_read_rules *rules = &config->rules.reading;
    const bool checks = config->rules.lists_changes;
    struct change_report report = start_change_report(block, rules, config->to_terminal);
    const char *refused;
    qs_start_redacting(redactor, block->context, block->text, block->survey);
    do {
        worker->unquoted.size = 0;
        refused = qs_redact(redactor, config->to_terminal || checks ? &worker->unquoted : out);
        out->failed |= worker->unquoted.failed;
        if (checks)
            append_changes(&report, &redactor->changes, out);
        else
            append_lines_for_terminal(out, qs_contents(&worker->unquoted), rules->line_end,
                                      rules->is_operand);
        qs_keep_changes(&redactor->changes, 0);
        if (refused)
            refuse_record(result, block, refused, redactor->refusal);
    } while (refused && !rules->is_operand);
    result->changes += redactor->hidden;
    redactor->hidden = 0;
    if (rules->is_operand && !refused)
        qs_append_byte(out, rules->line_end);
}

static void merge_tallies(void *state, void *other)
{
    qs_tally_merge(&((struct redact_worker *)state)->redactor.tally,
                   &((struct redact_worker *)other)->redactor.tally);
}

static bool hand_over_tally(void *state, struct result *result)
{
    (void)result;
    const struct redact_worker *worker = state;
    *worker->config->tally = worker->redactor.tally;
    return false;
}

static unsigned survey_block(const void *config, struct qs_padded text, size_t *line_ends)
{
    return qs_survey(&((const struct redact_config *)config)->rules.reading, text, line_ends);
}

static size_t advance_context(const void *config, void *context, const struct block *block)
{
    return qs_pass_records(&((const struct redact_config *)config)->rules.reading, context, block->text,
                           block->first_line, block->survey, block->is_last);
}

/* Such as "hid 12 values: token (9), sid (3)". */
static void report_tally(struct qs_tally *tally)
{
    char keys[MOST_NAMED_KEYS * (QS_LONGEST_TALLIED_KEY + sizeof ", (18446744073709551615) ") + 1] = "";
    uint64_t named = 0;
    qs_tally_rank(tally);
    for (size_t i = 0; i < qs_min(tally->key_count, MOST_NAMED_KEYS); i++) {
        const size_t size = strlen(keys);
        (void)snprintf(keys + size, sizeof keys - size, "%s %s (%" PRIu64 ")", i == 0 ? ":" : ",",
                       tally->keys[i].name, tally->keys[i].count);
        named += tally->keys[i].count;
    }
    note("hid %" PRIu64 " value%s%s%s", tally->total, tally->total == 1 ? "" : "s", keys,
         named < tally->total ? ", and others" : "");
}

/* A pattern with commas is a list, and also stands for itself. */
static void add_patterns(struct qs_key_table *keys, const struct option_use *use, enum qs_secrecy secrecy)
{
    if (!qs_key_table_add(keys, use->text, secrecy))
        quit(EXIT_USAGE, "--%s %s matches no key, since keys are compared by their letters and digits",
             option_table[use->option].name, quoted(use->text));
    for (struct qs_span rest = use->text; rest.size > 0;)
        qs_key_table_add(keys, qs_take_pattern(&rest), secrecy);
}

static void make_key_table(struct qs_key_table *keys, const struct arguments *arguments)
{
    qs_key_table_init(keys);
    keys->hides_every_pair = given(arguments, OPTION_ALL_SECRET);
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == OPTION_SECRET_KEY || use->option == OPTION_PUBLIC_KEY)
            add_patterns(keys, use, use->option == OPTION_SECRET_KEY ? QS_SECRET_ANYWHERE : QS_EXEMPT);
    if (!qs_key_table_finish(keys))
        quit_out_of_memory();
}

static struct qs_span mask_of(const struct arguments *arguments)
{
    const struct qs_span mask = arguments->texts[OPTION_MASK];
    bool is_valid = mask.size > 0;
    for (size_t i = 0; i < mask.size; i++)
        is_valid &= qs_is_alphanumeric(mask.data[i]) || qs_holds_byte(QS_LITERAL("-_.*"), mask.data[i]);
    if (!is_valid)
        quit(EXIT_USAGE, "--mask takes one or more letters, digits and -_.*, not %s", quoted(mask));
    return mask;
}

/* Appends "PATTERN, a tab, PLACE" as a line. */
static void list_key(struct qs_buffer *out, struct qs_span pattern, const char *place, char end)
{
    const size_t start = out->size;
    qs_append(out, pattern);
    quote_for_terminal(out, start);
    qs_append_byte(out, '\t');
    qs_append(out, qs_string(place));
    qs_append_byte(out, end);
}

static void list_each(struct qs_buffer *out, struct qs_span patterns, const char *place, char end)
{
    while (patterns.size > 0)
        list_key(out, qs_take_pattern(&patterns), place, end);
}

static void list_keys(const struct arguments *arguments)
{
    if (arguments->operand_count > 0)
        quit(EXIT_USAGE, "--list reads no input, so it takes no operand");
    const char end = line_end(arguments);
    struct qs_buffer out = {0};
    list_each(&out, QS_LITERAL(QS_KEYS_SECRET_ANYWHERE), "anywhere", end);
    list_each(&out, QS_LITERAL(QS_SECRET_VARIABLES), "anywhere, in capitals", end);
    list_each(&out, QS_LITERAL(QS_KEYS_SECRET_IN_QUERIES "," QS_SECRET_QUERY_ENDINGS), "in a query", end);
    for (const struct qs_shape *shape = qs_shapes; shape < qs_shapes + qs_shape_count; shape++) {
        char pattern[sizeof shape->prefix + 1];
        char place[sizeof "as a value: " + sizeof shape->name];
        (void)snprintf(pattern, sizeof pattern, "%s*", shape->prefix);
        (void)snprintf(place, sizeof place, "as a value: %s", shape->name);
        list_key(&out, qs_string(pattern), place, end);
    }
    if (given(arguments, OPTION_ALL_SECRET))
        list_key(&out, QS_LITERAL("*"), "in a query", end);
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == OPTION_SECRET_KEY || use->option == OPTION_PUBLIC_KEY)
            list_key(&out, use->text, use->option == OPTION_SECRET_KEY ? "anywhere" : "never", end);
    if (out.failed)
        quit_out_of_memory();
    const int error = write_all(STDOUT_FILENO, qs_contents(&out));
    if (error)
        quit_write_failed(error);
    qs_buffer_free(&out);
}

void run_redact(const struct arguments *arguments)
{
    if (given(arguments, OPTION_LIST)) {
        list_keys(arguments);
        return;
    }
    const bool in_place = given(arguments, OPTION_IN_PLACE);
    struct qs_key_table keys;
    struct qs_tally tally = {0};
    make_key_table(&keys, arguments);
    const struct redact_config config = {
        .rules = {.reading = qs_read_rules_for_secrets(arguments->kernels, &keys, line_end(arguments),
                                                       has_record_operands(arguments)),
                  .keys = &keys,
                  .mask = mask_of(arguments),
                  .lists_changes = given(arguments, OPTION_CHECK),
                  .keeps_tally = isatty(STDERR_FILENO) && !given(arguments, OPTION_CHECK)},
        .to_terminal = arguments->to_terminal && !in_place,
        .tally = &tally,
    };
    run_on_input(arguments, &(struct command){.config = &config,
                                              .worker_size = sizeof(struct redact_worker),
                                              .context_size = sizeof(struct qs_context),
                                              .skips_source_code = true,
                                              .start = start_redacting,
                                              .process = redact_block,
                                              .stop = stop_redacting,
                                              .merge = merge_tallies,
                                              .finish = hand_over_tally,
                                              .survey = survey_block,
                                              .surveyed_start = QS_SURVEYED_START,
                                              .advance = advance_context});
    qs_key_table_free(&keys);
    if (config.rules.keeps_tally)
        report_tally(&tally);
}
