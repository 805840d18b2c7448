#include "commands/edit_settings.h"

#include "cli/messages.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "codec/edit/sites.h"
#include "codec/stringify/pending_pairs.h"
#include "codec/text/quote.h"

#include <stdlib.h>

struct gathering {
    struct edit_config *config;
    const struct arguments *arguments;
    struct qs_pending_pairs encoders[QS_PLACEMENTS];
};

/* As stringify would. `text` is KEY=VALUE, or a key alone. */
static struct qs_span encode(struct qs_pending_pairs *encoder, const struct option_use *use,
                             struct qs_span text, struct qs_buffer *out)
{
    enum qs_status status = qs_pending_begin(encoder);
    if (status == QS_OK)
        status = use->option == OPTION_RENAME ? qs_pending_key(encoder, text)
                                              : qs_pending_assignment(encoder, text);
    if (status == QS_OK)
        status = qs_pending_end(encoder);
    qs_pending_flush(encoder, out);
    if (status == QS_NO_MEMORY || out->failed)
        quit_out_of_memory();
    if (status != QS_OK)
        quit(EXIT_USAGE, "--%s %s: %s", option_table[use->option].name, quoted(use->text),
             status_message(status));
    return (struct qs_span){out->data, out->size - 1};
}

static void add_new_pair(struct gathering *gathering, const struct option_use *use, struct qs_new_pairs *list)
{
    struct edit_config *config = gathering->config;
    const struct option_info *option = &option_table[use->option];
    const struct qs_span key = qs_first(use->text, qs_find_byte(use->text, '='));
    if (key.size == use->text.size)
        quit(EXIT_USAGE, "--%s takes %s, and %s has no =", option->name, option->argument, quoted(use->text));
    const bool renames = use->option == OPTION_RENAME;
    const struct qs_span text = renames ? qs_skip(use->text, key.size + 1) : use->text;
    if (text.size == 0)
        quit(EXIT_USAGE, "--rename %s has no new key; to remove the pair, give --drop", quoted(use->text));

    struct qs_new_pair *pair = &config->new_pairs[config->new_pair_count];
    pair->key = renames ? text : key;
    pair->is_pattern = use->option == OPTION_REPLACE && qs_holds_byte(key, '*');
    for (size_t i = 0; i < QS_PLACEMENTS; i++)
        pair->encoded[i] =
            encode(&gathering->encoders[i], use, qs_skip(text, pair->is_pattern ? key.size : 0),
                   &config->encoded[QS_PLACEMENTS * config->new_pair_count + i]);
    config->new_pair_count++;
    qs_key_list_add(
        &list->keys,
        qs_pattern_with_case(pair->is_pattern ? qs_pattern_with_stars(key) : qs_pattern_exact(key),
                             config->queries.ignores_case),
        list->count++);
}

static void gather_new_pairs(struct gathering *gathering, enum option_id option, struct qs_new_pairs *list)
{
    const struct arguments *arguments = gathering->arguments;
    list->items = gathering->config->new_pairs + gathering->config->new_pair_count;
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count; use++)
        if (use->option == option)
            add_new_pair(gathering, use, list);
    if (!qs_key_list_finish(&list->keys))
        quit_out_of_memory();
}

static void gather_all_new_pairs(struct edit_config *config, const struct arguments *arguments)
{
    struct gathering gathering = {.config = config, .arguments = arguments};
    struct qs_stringify_rules rules = stringify_rules_of(arguments);
    qs_pending_init(&gathering.encoders[QS_IN_URL], arguments->kernels, rules);
    /* In text, these marks could end the URL. */
    for (const char *mark = "!*'()"; *mark && !rules.verbatim; mark++)
        if (!qs_holds_byte(arguments->texts[OPTION_SAFE], *mark))
            qs_set_remove(&rules.encoding.safe, *mark);
    qs_pending_init(&gathering.encoders[QS_IN_TEXT], arguments->kernels, rules);

    config->new_pairs = calloc(arguments->use_count + 1, sizeof *config->new_pairs);
    config->encoded = calloc(QS_PLACEMENTS * (arguments->use_count + 1), sizeof *config->encoded);
    if (!config->new_pairs || !config->encoded)
        quit_out_of_memory();
    gather_new_pairs(&gathering, OPTION_RENAME, &config->edits.renames);
    gather_new_pairs(&gathering, OPTION_REPLACE, &config->edits.replacements);
    gather_new_pairs(&gathering, OPTION_SET, &config->edits.sets);
    gather_new_pairs(&gathering, OPTION_SET_DEFAULT, &config->edits.defaults);
    gather_new_pairs(&gathering, OPTION_ADD, &config->edits.additions);
    for (size_t i = 0; i < QS_PLACEMENTS; i++)
        qs_pending_free(&gathering.encoders[i]);
}

/* --drop a b makes b a record, and its result looks right. */
static void note_key_as_operand(const struct arguments *arguments)
{
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count;
         use++) {
        if ((use->option != OPTION_DROP && use->option != OPTION_KEEP) ||
            use->operands_before >= arguments->operand_count)
            continue;
        const struct qs_span next = arguments->operands[use->operands_before];
        if (next.size == 0 || qs_holds_any(next, QS_LITERAL("=/?&#:. ")))
            continue;
        const char *name = option_table[use->option].name;
        const bool is_plain = !qs_holds_any(next, QS_LITERAL("*[]$'\"\\<>|;(){}`~!")) &&
                              qs_is_all_ascii(next) && !qs_harms_terminal(next);
        note("argument %zu: note: this is read as a record; --%s takes one pattern, so write: --%s %s",
             use->operands_before + 1, name, name, is_plain ? next.data : quoted(next));
        return;
    }
}

/* Each of these leaves the input as it is. */
static void note_idle_edits(const struct arguments *arguments)
{
    bool has_operation = false;
    for (enum option_id id = OPTION_UNWRAP; id <= OPTION_CANONICAL; id++)
        has_operation |= given(arguments, id);
    if (!has_operation && arguments->to_terminal && has_record_operands(arguments))
        note("note: no option says what to change; give one such as --set KEY=VALUE or --drop KEY");
    if (qs_holds_byte(arguments->texts[OPTION_DROP], '='))
        note("note: --drop matches only keys, so this = is part of one; for the pair q=a, give: --drop q");
}

void configure_edit(struct edit_config *config, const struct arguments *arguments)
{
    *config =
        (struct edit_config){.in_place = given(arguments, OPTION_IN_PLACE),
                             .checks = given(arguments, OPTION_CHECK),
                             .to_terminal = arguments->to_terminal && !given(arguments, OPTION_IN_PLACE)};
    struct query_config *queries = &config->queries;
    struct qs_edits *edits = &config->edits;
    configure_queries(queries, arguments, splitting_of(arguments));
    *edits = (struct qs_edits){
        .unwraps = given(arguments, OPTION_UNWRAP),
        .drops_empty = given(arguments, OPTION_DROP_EMPTY),
        .sorts = given(arguments, OPTION_SORT),
        .is_canonical = given(arguments, OPTION_CANONICAL),
        .is_deep = given(arguments, OPTION_EDIT_DEEP),
        .may_change_all_text = given(arguments, OPTION_ONLY) || queries->finding.from != QS_FROM_AUTO,
    };
    gather_key_patterns(arguments, OPTION_KEEP, queries->ignores_case, &edits->keeps);
    gather_key_patterns(arguments, OPTION_DROP, queries->ignores_case, &edits->drops);
    if (given(arguments, OPTION_DROP_TRACKERS) && !qs_list_trackers(&edits->trackers))
        quit_out_of_memory();
    gather_all_new_pairs(config, arguments);
    note_idle_edits(arguments);
    if (queries->finding.is_operand && queries->finding.from == QS_FROM_AUTO)
        note_key_as_operand(arguments);

    queries->notes_no_query = false;
    queries->finding.every_copy = true;
    queries->finding.bare_urls |= edits->is_deep || (edits->trackers.count > 0 && !qs_edits_add_pairs(edits));
    queries->finding.every_query =
        edits->unwraps ||
        edits->drops.count + edits->trackers.count + edits->renames.count + edits->replacements.count > 0;
    /* Inside a value, a key has too many spellings to search for. */
    if (!qs_edits_name_all_keys(edits) || edits->is_deep || edits->unwraps)
        return;
    struct qs_key_filter *filter =
        start_filter(queries, edits->trackers.count > 0 ? ALL_PAIRS : KEYED_AND_EMPTY_PAIRS);
    if (!filter)
        return;
    qs_key_filter_add_list(filter, &edits->drops);
    qs_filter_for_trackers(filter, &edits->trackers);
    qs_key_filter_add_list(filter, &edits->renames.keys);
    qs_key_filter_add_list(filter, &edits->replacements.keys);
}

void free_edit_config(struct edit_config *config)
{
    struct qs_edits *edits = &config->edits;
    struct qs_key_list *lists[] = {
        &edits->renames.keys,      &edits->keeps,     &edits->drops,         &edits->trackers,
        &edits->replacements.keys, &edits->sets.keys, &edits->defaults.keys, &edits->additions.keys};
    for (size_t i = 0; i < sizeof lists / sizeof(struct qs_key_list *); i++)
        qs_key_list_free(lists[i]);
    for (size_t i = 0; i < QS_PLACEMENTS * config->new_pair_count; i++)
        qs_buffer_free(&config->encoded[i]);
    free(config->encoded);
    free(config->new_pairs);
    free_query_config(&config->queries);
}
