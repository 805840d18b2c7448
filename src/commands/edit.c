#include "cli/messages.h"
#include "cli/queries.h"
#include "cli/report.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "codec/edit/editor.h"
#include "commands/commands.h"

#include <stdlib.h>

struct edit_run {
    const struct arguments *arguments;
    struct qs_editor editor;
    struct qs_pending_pairs pending;
    struct qs_buffer keeps, drops, sets, adds;
    struct qs_buffer *encoded; /* for each use of an option, the pair that it adds */
};

static const struct qs_pattern *gather_patterns(const struct arguments *arguments, enum option_id option,
                                                struct qs_buffer *storage, size_t *count)
{
    struct qs_pattern *patterns = qs_reserve_array(storage, arguments->use_count, sizeof *patterns);
    if (!patterns)
        quit_out_of_memory();
    for (size_t i = 0; i < arguments->use_count; i++)
        if (arguments->uses[i].option == option)
            patterns[(*count)++] = qs_pattern_with_stars(arguments->uses[i].text);
    return patterns;
}

/* Encodes KEY=VALUE as stringify would. */
static struct qs_entry encode_entry(struct qs_pending_pairs *pending, struct option_use use,
                                    struct qs_buffer *encoded)
{
    const char *name = option_table[use.option].name;
    struct qs_span key = qs_first(use.text, qs_find_byte(use.text, '='));
    if (key.size == use.text.size)
        quit(EXIT_USAGE, "--%s takes KEY=VALUE, and %s has no =", name, quoted(use.text));
    enum qs_status status = qs_pending_begin(pending);
    if (status == QS_OK)
        status = qs_pending_assignment(pending, use.text);
    if (status == QS_OK)
        status = qs_pending_end(pending);
    qs_pending_flush(pending, encoded);
    if (status == QS_NO_MEMORY || encoded->failed)
        quit_out_of_memory();
    if (status != QS_OK)
        quit(EXIT_USAGE, "--%s %s: %s", name, quoted(use.text), status_message(status));
    return (struct qs_entry){{encoded->data, encoded->size - 1}, key};
}

static const struct qs_entry *gather_entries(struct edit_run *run, enum option_id option,
                                             struct qs_buffer *storage, size_t *count)
{
    const struct arguments *arguments = run->arguments;
    struct qs_entry *entries = qs_reserve_array(storage, arguments->use_count, sizeof *entries);
    if (!entries)
        quit_out_of_memory();
    for (size_t i = 0; i < arguments->use_count; i++)
        if (arguments->uses[i].option == option)
            entries[(*count)++] = encode_entry(&run->pending, arguments->uses[i], &run->encoded[i]);
    return entries;
}

static enum qs_status edit_record(void *context, const struct query *query, struct qs_buffer *out)
{
    struct edit_run *run = context;
    size_t start = out->size;
    enum qs_status status = qs_edit(&run->editor, query->record, query->number, query->place, out);
    if (run->arguments->to_terminal)
        quote_for_terminal(out, start);
    if (*qs_end(query->record) == '\r')
        qs_append_byte(out, '\r');
    qs_append_byte(out, line_end(run->arguments));
    return status;
}

void run_edit(const struct arguments *arguments)
{
    struct edit_run run = {arguments, .encoded = calloc(arguments->use_count + 1, sizeof *run.encoded)};
    if (!run.encoded)
        quit_out_of_memory();
    qs_pending_init(&run.pending, arguments->kernels, stringify_rules_of(arguments));
    struct qs_edits edits = {.sort = given(arguments, OPTION_SORT),
                             .canonical = given(arguments, OPTION_CANONICAL)};
    edits.keeps = gather_patterns(arguments, OPTION_KEEP, &run.keeps, &edits.keep_count);
    edits.drops = gather_patterns(arguments, OPTION_DROP, &run.drops, &edits.drop_count);
    edits.sets = gather_entries(&run, OPTION_SET, &run.sets, &edits.set_count);
    edits.adds = gather_entries(&run, OPTION_ADD, &run.adds, &edits.add_count);

    struct qs_splitter splitter;
    qs_splitter_init(&splitter, arguments->kernels, splitting_of(arguments));
    qs_editor_init(&run.editor, &splitter, edits);
    struct qs_sieve sieve;
    bool only_drops =
        edits.keep_count + edits.set_count + edits.add_count == 0 && !edits.sort && !edits.canonical;
    each_query(arguments,
               only_drops ? qs_sieve_init(&sieve, &splitter, edits.drops, edits.drop_count, false) : NULL,
               &splitter, edit_record, &run);

    qs_editor_free(&run.editor);
    qs_splitter_free(&splitter);
    qs_pending_free(&run.pending);
    for (size_t i = 0; i < arguments->use_count; i++)
        qs_buffer_free(&run.encoded[i]);
    free(run.encoded);
    qs_buffer_free(&run.keeps);
    qs_buffer_free(&run.drops);
    qs_buffer_free(&run.sets);
    qs_buffer_free(&run.adds);
}
