#include "cli/environment.h"
#include "cli/report.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "codec/read/lines.h"
#include "codec/text/quote.h"
#include "commands/commands.h"
#include "commands/query_reader.h"

#include <stdlib.h>

#define MATCH_COLOUR QS_LITERAL("\x1B[1;31m")
#define NO_COLOUR QS_LITERAL("\x1B[0m")

struct condition {
    struct qs_key_list keys;
    bool has_value;
    struct qs_pattern value;
};

/* What is printed. Of several options, the later here wins. */
enum report { REPORT_LINES, REPORT_COUNT, REPORT_FILES, REPORT_NOTHING };

struct grep_config {
    struct query_config queries;
    struct condition *conditions;
    size_t condition_count;
    enum report report;
    bool inverts, shows_numbers, shows_names;
    bool to_terminal, has_colour;
};

struct searcher {
    struct query_reader reader;
    const struct grep_config *config;
    uint64_t selected; /* lines */

    const char *passed;   /* the lines before this have been selected or not */
    bool has_judged;      /* some record of the block matched, or was refused */
    const char *numbered; /* the start of a line, and its number */
    size_t number;
    struct qs_buffer coloured; /* spans of the record, in order */
    struct qs_buffer raw_pairs;
    size_t heading; /* the line of the last header that the block has printed, or 0 */
};

static void start_searcher(void *worker, const void *config)
{
    struct searcher *searcher = worker;
    searcher->config = config;
    query_reader_init(&searcher->reader, &searcher->config->queries);
}

static void stop_searcher(void *worker)
{
    struct searcher *searcher = worker;
    query_reader_free(&searcher->reader);
    qs_buffer_free(&searcher->coloured);
    qs_buffer_free(&searcher->raw_pairs);
}

static bool meets(struct query_reader *reader, const struct condition *condition,
                  const struct qs_pairs *pairs, size_t pair)
{
    return qs_is_listed(&condition->keys, qs_key(pairs, pair)) &&
           (!condition->has_value || qs_matches(&condition->value, value_of(reader, pairs, pair)));
}

static bool meets_all(struct searcher *searcher, const struct qs_pairs *pairs)
{
    const struct grep_config *config = searcher->config;
    for (size_t i = 0; i < config->condition_count; i++) {
        size_t pair = 0;
        while (pair < pairs->count && !meets(&searcher->reader, &config->conditions[i], pairs, pair))
            pair++;
        if (pair == pairs->count)
            return false;
    }
    return true;
}

/* Lists where the pairs that meet a condition stand in the record. Returns false if memory ran out. */
static bool colour_pairs(struct searcher *searcher, size_t number, const struct qs_pairs *pairs)
{
    const struct qs_splitter *splitter = &searcher->reader.splitter;
    struct qs_span *raw = qs_reserve_array(&searcher->raw_pairs, pairs->count, sizeof *raw);
    const struct qs_view view = view_of_query(&searcher->reader, number);
    if (!raw)
        return false;
    qs_take_raw(splitter, number, raw);
    /* Under --deep, inner pairs follow the query's own. */
    const char *const end = view.text + searcher->reader.matches[number].query.size;
    for (size_t pair = 0; pair < pairs->count && qs_end(raw[pair]) <= end; pair++) {
        bool is_wanted = false;
        for (size_t i = 0; i < searcher->config->condition_count; i++)
            is_wanted |= meets(&searcher->reader, &searcher->config->conditions[i], pairs, pair);
        struct qs_span *place = is_wanted ? qs_add_item(&searcher->coloured, sizeof *place) : NULL;
        if (place)
            *place = qs_raw_part(&view, raw[pair]);
    }
    return !searcher->coloured.failed;
}

/* `line` is the one that has just matched. */
static void append_coloured(const struct searcher *searcher, struct qs_span line, struct qs_buffer *out)
{
    const struct qs_span *places = (const struct qs_span *)(void *)searcher->coloured.data;
    for (size_t i = 0; i < searcher->coloured.size / sizeof *places; i++) {
        qs_append(out, qs_between(line.data, places[i].data));
        qs_append(out, MATCH_COLOUR);
        qs_append(out, places[i]);
        qs_append(out, NO_COLOUR);
        line = qs_between(qs_end(places[i]), qs_end(line));
    }
    qs_append(out, line);
}

static void append_file_name(const struct searcher *searcher, struct qs_buffer *out)
{
    const struct block *block = searcher->reader.block;
    const size_t start = out->size;
    qs_append(out, qs_string(block->file                    ? block->file
                             : block->kind == BLOCK_OPERAND ? "(arguments)"
                                                            : "(standard input)"));
    if (searcher->config->to_terminal)
        quote_for_terminal(out, start);
}

/* Lines must be asked for in order. */
static size_t number_of_line(struct searcher *searcher, const char *start)
{
    const struct qs_find_rules *rules = &searcher->config->queries.finding;
    searcher->number += rules->kernels->count(qs_between(searcher->numbered, start), rules->line_end);
    searcher->numbered = start;
    return searcher->number;
}

static bool lacks_line_end(const struct qs_find_rules *rules, struct qs_span lines)
{
    return rules->is_operand || lines.data[lines.size - 1] != rules->line_end;
}

/* Under -H or -n, `lines` is one line. It need not lie in the block, unless searcher->coloured has places. */
static void print_lines(const struct searcher *searcher, struct qs_span lines, size_t number)
{
    const struct grep_config *config = searcher->config;
    const struct qs_find_rules *rules = &config->queries.finding;
    struct qs_buffer *out = &searcher->reader.result->output;
    if (config->shows_names) {
        append_file_name(searcher, out);
        qs_append_byte(out, ':');
    }
    if (config->shows_numbers) {
        qs_append_number(out, number);
        qs_append_byte(out, ':');
    }
    if (!config->to_terminal)
        qs_append(out, lines);
    else if (config->has_colour &&
             !qs_harms_terminal(rules->is_operand ? lines : qs_first_line(lines, rules->line_end)))
        append_coloured(searcher, lines, out);
    else
        append_lines_for_terminal(out, lines, rules->line_end, rules->is_operand);
    if (lacks_line_end(rules, lines))
        qs_append_byte(out, rules->line_end);
}

static void print_each_line(struct searcher *searcher, struct qs_span lines)
{
    const struct qs_find_rules *rules = &searcher->config->queries.finding;
    do {
        const size_t size =
            rules->is_operand ? lines.size : qs_min(qs_find_byte(lines, rules->line_end) + 1, lines.size);
        print_lines(searcher, qs_first(lines, size), number_of_line(searcher, lines.data));
        lines = qs_skip(lines, size);
    } while (lines.size > 0);
}

/* Rows read the same after grep only if their header comes too. */
static void print_header(struct searcher *searcher)
{
    const struct qs_table_header *table = &searcher->reader.context.table;
    struct result *result = searcher->reader.result;
    const size_t number = searcher->reader.context.header_line;
    if (table->columns == 0 || table->is_assumed || number == searcher->heading)
        return;
    const size_t coloured = searcher->coloured.size;
    const bool is_first = result->output.size == 0;
    searcher->coloured.size = 0;
    print_lines(searcher, (struct qs_span){table->line, table->size + table->line_end_size}, number);
    searcher->coloured.size = coloured;
    if (is_first)
        result->headings = (struct headings){number, number, result->output.size};
    searcher->heading = result->headings.last = number;
}

/* `lines` are whole, though the last may lack its line end; or they are one operand. */
static void select_lines(struct searcher *searcher, struct qs_span lines)
{
    const struct grep_config *config = searcher->config;
    const struct qs_find_rules *rules = &config->queries.finding;
    struct result *result = searcher->reader.result;
    searcher->selected += (rules->is_operand ? 0 : rules->kernels->count(lines, rules->line_end)) +
                          lacks_line_end(rules, lines);
    if (config->report == REPORT_LINES && !config->inverts)
        print_header(searcher);
    if (config->report == REPORT_LINES && (config->shows_names || config->shows_numbers)) {
        print_each_line(searcher, lines);
    } else if (config->report == REPORT_LINES) {
        print_lines(searcher, lines, 0);
    } else if (config->report == REPORT_FILES && !result->has_answer) {
        append_file_name(searcher, &result->output);
        qs_append_byte(&result->output, rules->line_end);
    }
    result->has_answer = config->report >= REPORT_FILES;
}

/* The lines up to `end` do not match. */
static void pass_lines(struct searcher *searcher, const char *end)
{
    if (searcher->config->inverts && searcher->passed < end)
        select_lines(searcher, qs_between(searcher->passed, end));
    searcher->passed = end;
}

/* What is selected for a match: its record, or its line if that is JSON of several. */
static struct qs_span lines_of(const struct query_reader *reader, size_t match)
{
    const struct qs_find_rules *rules = &reader->config->finding;
    const struct qs_span record = record_of(reader, match);
    const bool is_row = reader->context.table.delimiter && !reader->context.table.is_w3c;
    return rules->is_operand || is_row || !qs_holds_byte(record, rules->line_end)
               ? record
               : qs_line_around(record, qs_place_of(&reader->matches[match]), rules->line_end);
}

/* Judges the lines of match `*number`, and moves that past their matches. */
static void judge_record(struct searcher *searcher, size_t *number)
{
    struct query_reader *reader = &searcher->reader;
    const struct qs_span record = lines_of(reader, *number);
    const size_t first = *number;
    enum qs_status status = QS_OK;
    bool is_matched = false;
    for (;
         *number < reader->match_count && reader->matches[*number].record == reader->matches[first].record &&
         (*number == first || qs_place_of(&reader->matches[*number]) <= qs_end(record));
         ++*number) {
        struct qs_pairs pairs;
        enum qs_status taken = take_pairs(reader, *number, &pairs);
        status = status != QS_OK ? status : taken;
        if (status != QS_OK || !meets_all(searcher, &pairs))
            continue;
        is_matched = true;
        if (searcher->config->has_colour && !colour_pairs(searcher, *number, &pairs))
            status = QS_NO_MEMORY;
    }
    if (!is_matched && status == QS_OK)
        return;
    pass_lines(searcher, record.data);
    searcher->passed = qs_after_line(reader->block->text.span, record).data;
    searcher->has_judged = true;
    if (status != QS_OK && !reader->result->has_answer)
        refuse_match(reader, first, status, reader->result->output.size);
    else if (!searcher->config->inverts)
        select_lines(searcher, qs_between(record.data, searcher->passed));
    searcher->coloured.size = 0;
}

static void search_block(void *worker, const struct block *block, struct result *result)
{
    struct searcher *searcher = worker;
    struct query_reader *reader = &searcher->reader;
    searcher->passed = block->text.span.data;
    searcher->has_judged = false;
    searcher->heading = 0;
    searcher->numbered = block->text.span.data;
    searcher->number = block->first_line;
    for (start_block(reader, block, result); !result->has_answer && next_batch(reader);) {
        for (size_t i = 0; i < reader->match_count && !result->has_answer;)
            judge_record(searcher, &i);
        if (block->kind == BLOCK_RECORDS)
            pass_lines(searcher,
                       qs_after_line(block->text.span, reader->records[reader->record_count - 1]).data);
    }
    if (block->kind == BLOCK_RECORDS && !reader->refuses_block)
        pass_lines(searcher, qs_end(block->text.span));
    else if (block->kind == BLOCK_OPERAND && searcher->config->inverts && !searcher->has_judged)
        select_lines(searcher, block->text.span);
}

static void merge_searchers(void *worker, void *other)
{
    merge_readers(worker, other);
    ((struct searcher *)worker)->selected += ((struct searcher *)other)->selected;
}

static bool finish_searcher(void *worker, struct result *result)
{
    const struct searcher *searcher = worker;
    if (searcher->selected == 0)
        raise_status(EXIT_NOT_FOUND);
    else if (searcher->config->report == REPORT_NOTHING)
        (void)final_status(); /* as in grep, a selected line outweighs an earlier failure */
    const struct grep_config *config = searcher->config;
    if (searcher->selected == 0 && config->to_terminal && config->report == REPORT_LINES &&
        !config->inverts && !config->conditions[0].has_value)
        add_note(result, NULL, NULL, "no query has this key; to search the values, give: '*=*TEXT*'");
    if (searcher->config->report == REPORT_COUNT) {
        qs_append_number(&result->output, searcher->selected);
        qs_append_byte(&result->output, searcher->config->queries.finding.line_end);
    }
    return finish_reader(worker, result);
}

static void add_condition(struct grep_config *config, struct qs_span text)
{
    struct condition *condition = &config->conditions[config->condition_count++];
    const struct qs_span key = qs_first(text, qs_find_byte(text, '='));
    condition->has_value = key.size < text.size;
    condition->value = qs_pattern_with_case(
        qs_pattern_with_stars(qs_skip(text, key.size + condition->has_value)), config->queries.ignores_case);
    qs_key_list_add_parts(&condition->keys, key, config->queries.ignores_case);
    if (!qs_key_list_finish(&condition->keys))
        quit_out_of_memory();
}

static enum report report_of(const struct arguments *arguments)
{
    if (given(arguments, OPTION_QUIET))
        return REPORT_NOTHING;
    if (given(arguments, OPTION_FILES_WITH_MATCHES))
        return REPORT_FILES;
    return given(arguments, OPTION_COUNT_LINES) ? REPORT_COUNT : REPORT_LINES;
}

static void configure_grep(struct grep_config *config, const struct arguments *arguments)
{
    *config = (struct grep_config){
        .conditions = calloc(arguments->use_count + 1, sizeof *config->conditions),
        .inverts = given(arguments, OPTION_INVERT_MATCH),
        .report = report_of(arguments),
        .shows_numbers = given(arguments, OPTION_LINE_NUMBER),
        .shows_names = given(arguments, OPTION_WITH_FILENAME),
        .to_terminal = arguments->to_terminal,
    };
    if (!config->conditions)
        quit_out_of_memory();
    config->has_colour = wants_colour(arguments) && !config->inverts && config->report == REPORT_LINES;
    struct qs_splitting splitting = splitting_of(arguments);
    splitting.wants_raw = config->has_colour;
    configure_queries(&config->queries, arguments, splitting);
    if (arguments->key.data)
        add_condition(config, arguments->key);
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == OPTION_GREP_KEY)
            add_condition(config, use->text);
    if (start_filter(&config->queries, config->condition_count > 1 ? ALL_PAIRS : KEYED_PAIRS))
        qs_key_filter_add_list(config->queries.filter, &config->conditions[0].keys);
}

void run_grep(const struct arguments *arguments)
{
    static const enum early_end early_ends[] = {
        [REPORT_FILES] = ENDS_INPUT_AT_ANSWER, [REPORT_NOTHING] = ENDS_RUN_AT_ANSWER};
    struct grep_config config;
    configure_grep(&config, arguments);
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct searcher),
                                  .early_end = early_ends[config.report],
                                  .start = start_searcher,
                                  .process = search_block,
                                  .stop = stop_searcher,
                                  .merge = merge_searchers,
                                  .finish = finish_searcher,
                              });
    for (size_t i = 0; i < config.condition_count; i++)
        qs_key_list_free(&config.conditions[i].keys);
    free(config.conditions);
    free_query_config(&config.queries);
}
