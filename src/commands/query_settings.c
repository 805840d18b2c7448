#include "commands/query_settings.h"

#include "cli/report.h"
#include "cli/run.h"
#include "cli/settings.h"
#include "codec/find/context.h"
#include "codec/find/url.h"

void configure_queries(struct query_config *config, const struct arguments *arguments,
                       struct qs_splitting splitting)
{
    const enum qs_from from = (enum qs_from)arguments->choices[OPTION_FROM];
    const bool reads_text = from == QS_FROM_TEXT || from == QS_FROM_CSV;
    *config = (struct query_config){
        .finding =
            {
                .kernels = arguments->kernels,
                .from = from,
                .syntax = splitting.syntax,
                .line_end = line_end(arguments),
                .bare_urls = given(arguments, OPTION_ONLY),
                .is_operand = has_record_operands(arguments),
            },
        .splitting = splitting,
        .ignores_case = given(arguments, OPTION_IGNORE_CASE) || given(arguments, OPTION_GREP_IGNORE_CASE),
        .notes_no_query = from == QS_FROM_AUTO || reads_text,
    };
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
    if (!qs_key_list_finish(&config->only))
        quit_out_of_memory();
}

void free_query_config(struct query_config *config)
{
    qs_key_list_free(&config->only);
}

/* A charset may spell a key in any way, and --invalid error may refuse a line that has no key. */
struct qs_key_filter *start_filter(struct query_config *config, enum needed_pairs needed)
{
    const struct qs_repair_rules *repair = &config->splitting.repair;
    config->has_filter = repair->invalid != QS_INVALID_ERROR && !repair->charset;
    config->needed =
        config->splitting.max_keys == 0 && qs_is_usual_syntax(config->splitting.syntax) ? needed : ALL_PAIRS;
    qs_key_filter_init(&config->filter, &config->finding);
    return &config->filter;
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
    return qs_context_survey(&((const struct query_config *)config)->finding, text, line_ends);
}

static size_t advance(const void *config, void *context, const struct block *block)
{
    qs_context_advance(&((const struct query_config *)config)->finding, context, block->text, block->survey);
    return block->text.span.size;
}

void run_on_queries(const struct arguments *arguments, struct command command)
{
    command.context_size = sizeof(struct qs_context);
    command.survey = survey;
    command.advance = advance;
    run_on_input(arguments, &command);
}
