#include "commands/query_settings.h"

#include "cli/report.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "cli/usage_errors.h"
#include "codec/read/url.h"
#include "commands/query_reader.h"

#include <stdlib.h>

enum qs_fact want_fact(struct query_config *config, struct qs_span text)
{
    const char *const *choices = option_table[OPTION_FIELD].choices;
    struct qs_find_rules *rules = &config->finding;
    size_t fact = 0;
    while (choices[fact] && !qs_equal(text, qs_string(choices[fact])))
        fact++;
    if (names_referer(text))
        quit(EXIT_USAGE,
             "there is no field %s; to read the referrers, give: --from referer --where url=PATTERN",
             quoted(text));
    if (fact == QS_FACT_NAMED && (text.size < 2 || text.data[0] != '.'))
        quit(EXIT_USAGE,
             "there is no field %s; give .NAME for one of the record's, or %s. For a pair of the query, "
             "give: qs grep KEY=VALUE",
             quoted(text), listed(choices));
    if (fact < QS_FACT_FRAGMENT || fact >= QS_FACT_FORMAT)
        rules->facts |= 1U << fact;
    if (fact < QS_FACT_NAMED)
        return (enum qs_fact)fact;
    size_t number = 0;
    while (number < rules->name_count && !qs_equal(config->names[number], qs_skip(text, 1)))
        number++;
    config->names[number] = qs_skip(text, 1);
    rules->name_count += number == rules->name_count;
    return (enum qs_fact)(QS_FACT_NAMED + number);
}

static void add_test(struct query_config *config, struct qs_span text)
{
    struct qs_span name = qs_first(text, qs_find_byte(text, '='));
    if (qs_holds_any(qs_skip(name, name.size < text.size && name.size > 0 ? name.size - 1 : 0),
                     QS_LITERAL("<>")))
        quit(EXIT_USAGE, "--where cannot compare with < or >; give a pattern, as in: --where 'status=4*'");
    if (name.size == text.size)
        quit(EXIT_USAGE, "--where takes FIELD=PATTERN or FIELD!=PATTERN, and %s has no =", quoted(text));
    const struct qs_span pattern = qs_skip(text, name.size + 1);
    const bool is_negated = qs_ends_with(name, QS_LITERAL("!"));
    name.size -= is_negated;
    /* Such as 4xx, 40?, 400-499 or 404,500. A status in JSON may be a word. */
    if (qs_equal(name, QS_LITERAL("status")) && qs_holds_any(pattern, QS_LITERAL("12345")) &&
        qs_holds_any(pattern, QS_LITERAL("xX?.[-,|=")))
        note("note: only * is special in a pattern, as in: --where 'status%s=4*'", is_negated ? "!" : "");
    config->tests[config->test_count++] = (struct field_test){
        want_fact(config, name), qs_pattern_with_case(qs_pattern_with_stars(pattern), config->ignores_case),
        is_negated};
}

void configure_queries(struct query_config *config, const struct arguments *arguments,
                       struct qs_splitting splitting)
{
    const enum qs_from from = (enum qs_from)arguments->choices[OPTION_FROM];
    const bool reads_text = from == QS_FROM_TEXT || from == QS_FROM_CSV;
    const bool reads_fragments =
        given(arguments, OPTION_DEEP) || given(arguments, OPTION_INNER_KEYS) || arguments->command == EXPLAIN;
    *config = (struct query_config){
        .finding =
            {
                .kernels = arguments->kernels,
                .from = from,
                .from_name = qs_skip(arguments->texts[OPTION_FROM], 1),
                .syntax = splitting.syntax,
                .line_end = line_end(arguments),
                .is_verbatim = !splitting.decoding.percent,
                .bare_urls = given(arguments, OPTION_ONLY) || reads_fragments,
                .facts = given(arguments, OPTION_ONLY) ? 1U << QS_FACT_ADDRESS : 0,
                .is_operand = has_record_operands(arguments),
            },
        .splitting = splitting,
        .ignores_case = given(arguments, OPTION_IGNORE_CASE) || given(arguments, OPTION_GREP_IGNORE_CASE),
        .notes_no_query = from == QS_FROM_AUTO || reads_text,
        .reads_fragments = reads_fragments,
        .joins_inner_pairs = given(arguments, OPTION_INNER_KEYS),
        .suggests_stringify = arguments->command == PARSE && from == QS_FROM_AUTO,
        .names = calloc(arguments->use_count + 1, sizeof *config->names),
        .tests = calloc(arguments->use_count + 1, sizeof *config->tests),
    };
    if (!config->names || !config->tests)
        quit_out_of_memory();
    config->finding.names = config->names;
    config->reading = qs_read_rules_of(&config->finding);
    /* Only parse and --canonical need every value. */
    config->splitting.decodes_lazily = arguments->command != PARSE && !given(arguments, OPTION_CANONICAL);
    if (reads_text && !qs_is_usual_syntax(splitting.syntax))
        quit(EXIT_USAGE, "--from %s finds only queries with & and =, so it takes no other --sep or --eq",
             arguments->texts[OPTION_FROM].data);
    if (arguments->key.data && from == QS_FROM_AUTO && qs_starts_like_url(arguments->key) &&
        qs_holds_byte(arguments->key, '?'))
        note("note: the KEY looks like a URL; it comes first, as in: qs %s q URL",
             command_table[arguments->command].name);

    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == OPTION_ONLY)
            qs_key_list_add(&config->only,
                            qs_pattern_with_case(qs_pattern_with_stars(use->text), config->ignores_case), 0);
        else if (use->option == OPTION_WHERE)
            add_test(config, use->text);
    if (!qs_key_list_finish(&config->only))
        quit_out_of_memory();
}

void free_query_config(struct query_config *config)
{
    qs_key_list_free(&config->only);
    free(config->filter);
    free(config->names);
    free(config->tests);
}

/* A charset or an inner query may spell a key in any way, and --invalid error may refuse a line that has no
 * key. */
struct qs_key_filter *start_filter(struct query_config *config, enum needed_pairs needed)
{
    const struct qs_repair_rules *repair = &config->splitting.repair;
    if (config->finding.is_operand || repair->invalid == QS_INVALID_ERROR || repair->charset ||
        config->joins_inner_pairs)
        return NULL;
    config->needed =
        config->splitting.max_keys == 0 && qs_is_usual_syntax(config->splitting.syntax) ? needed : ALL_PAIRS;
    config->filter = malloc(sizeof *config->filter);
    if (!config->filter)
        quit_out_of_memory();
    qs_key_filter_init(config->filter, &config->finding);
    return config->filter;
}

void gather_key_patterns(const struct arguments *arguments, enum option_id option, bool ignores_case,
                         struct qs_key_list *list)
{
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == option)
            qs_key_list_add_parts(list, use->text, ignores_case);
    if (!qs_key_list_finish(list))
        quit_out_of_memory();
}

static unsigned survey(const void *config, struct qs_padded text, size_t *line_ends)
{
    return qs_survey(&((const struct query_config *)config)->reading, text, line_ends);
}

static size_t advance(const void *config, void *context, const struct block *block)
{
    return qs_pass_records(&((const struct query_config *)config)->reading, context, block->text,
                           block->first_line, block->survey, block->is_last);
}

void run_on_queries(const struct arguments *arguments, struct command command)
{
    command.context_size = sizeof(struct qs_context);
    command.survey = survey;
    command.surveyed_start = QS_SURVEYED_START;
    command.advance = advance;
    if (!command.finish) {
        command.merge = merge_readers;
        command.finish = finish_reader;
    }
    run_on_input(arguments, &command);
}
