#include "cli/result.h"
#include "codec/edit/editor.h"
#include "codec/read/url.h"
#include "commands/check.h"
#include "commands/commands.h"
#include "commands/edit_settings.h"
#include "commands/query_reader.h"

struct edit_worker {
    struct query_reader reader;
    const struct edit_config *config;
    struct qs_editor editor;
    struct qs_patches patches;
    struct qs_changes changes; /* under --check and -i */
    const char *written;       /* the block has gone out up to here */
    bool drops_last_line;      /* it was refused */
    struct qs_buffer lines;
    struct change_report report;
};

static void start_editor(void *worker, const void *config)
{
    struct edit_worker *editor = worker;
    editor->config = config;
    const struct query_config *queries = &editor->config->queries;
    query_reader_init(&editor->reader, queries);
    qs_editor_init(&editor->editor, &editor->config->edits, &queries->finding, queries->splitting);
    editor->editor.changes = editor->config->checks || editor->config->in_place ? &editor->changes : NULL;
}

static void stop_editor(void *worker)
{
    struct edit_worker *editor = worker;
    query_reader_free(&editor->reader);
    qs_editor_free(&editor->editor);
    qs_patches_free(&editor->patches);
    qs_changes_free(&editor->changes);
    qs_buffer_free(&editor->lines);
}

/* Writes the block up to `end`, with the patches so far. */
static void write_up_to(struct edit_worker *editor, const char *end)
{
    struct result *result = editor->reader.result;
    const struct qs_span text = qs_between(editor->written, end);
    editor->written = end;
    result->changes += editor->editor.changes ? qs_change_count(&editor->changes) : 0;
    result->output.failed |= editor->changes.list.failed || editor->changes.keys.failed;
    if (editor->config->checks) {
        append_changes(&editor->report, &editor->changes, &result->output);
        qs_keep_patches(&editor->patches, 0);
    }
    const bool changes_only_copies =
        qs_change_count(&editor->changes) == 0 && qs_patch_count(&editor->patches) > 0;
    result->changes += changes_only_copies;
    qs_keep_changes(&editor->changes, 0);
    if (editor->config->checks)
        return;
    if (!editor->config->to_terminal) {
        qs_splice(&editor->patches, text, &result->output);
        return;
    }
    editor->lines.size = 0;
    qs_splice(&editor->patches, text, &editor->lines);
    const struct qs_find_rules *rules = &editor->config->queries.finding;
    append_lines_for_terminal(&result->output, qs_contents(&editor->lines), rules->line_end,
                              rules->is_operand);
    result->output.failed |= editor->lines.failed;
}

/* A document keeps all its lines. A list loses the refused one, so that nothing unedited passes for edited.
 */
static void refuse_line_of(struct edit_worker *editor, size_t match, enum qs_status status)
{
    struct query_reader *reader = &editor->reader;
    const struct qs_span record = record_of(reader, match);
    write_up_to(editor, record.data);
    refuse_match(reader, match, status, reader->result->output.size);
    if (reader->context.is_document || status == QS_TITLE_OR_KEY)
        return;
    const struct qs_span rest = qs_after_line(reader->block->text.span, record);
    editor->written = rest.data;
    editor->drops_last_line = rest.size == 0;
}

/* A line that is one pair may be a setting, whose URL the user meant. */
static void note_url_in_value(struct edit_worker *editor, struct qs_span record)
{
    const struct qs_edits *edits = &editor->config->edits;
    const struct qs_span value = qs_skip(record, qs_key_and_eq_size(record));
    if (value.size == record.size || edits->is_deep || !qs_scheme_size(value))
        return;
    const struct qs_span query = qs_url_query(qs_first(value, qs_find_byte(value, '&')));
    const struct qs_span key = qs_first(query, qs_find_byte(query, '='));
    if (key.size == 0 ||
        !(qs_is_listed(&edits->drops, key) || qs_is_listed(&edits->trackers, key) ||
          qs_is_listed(&edits->renames.keys, key) || qs_is_listed(&edits->replacements.keys, key)))
        return;
    write_up_to(editor, record.data);
    add_note(editor->reader.result, editor->reader.block, record.data,
             "this is read as a query, with a URL for its first value; --deep edits that too");
}

static void take_back(struct edit_worker *editor, size_t patch_count, size_t change_count)
{
    qs_keep_patches(&editor->patches, patch_count);
    qs_keep_changes(&editor->changes, change_count);
}

/* A URL whose end is in doubt is left, and the others of its record are edited. */
static enum qs_status edit_match(struct edit_worker *editor, size_t number, enum qs_status *doubt,
                                 const char **doubted)
{
    struct query_reader *reader = &editor->reader;
    const struct qs_match *match = &reader->matches[number];
    const size_t patch_count = qs_patch_count(&editor->patches);
    const size_t change_count = qs_change_count(&editor->changes);
    const struct qs_view view = view_of_query(reader, number);
    const struct qs_edit_site site = {match, &reader->splitter, number, &view};
    const enum qs_status status = match->status != QS_OK
                                      ? match->status
                                      : qs_edit(&editor->editor, &reader->context, &site, &editor->patches);
    if (!QS_RARELY(qs_is_doubt(status)))
        return status;
    take_back(editor, patch_count, change_count);
    *doubted = *doubt == QS_OK ? qs_place_of(match) : *doubted;
    *doubt = *doubt == QS_OK ? status : *doubt;
    return QS_OK;
}

static void edit_batch(struct edit_worker *editor)
{
    struct query_reader *reader = &editor->reader;
    const bool is_list =
        editor->config->queries.finding.from == QS_FROM_AUTO && !editor->config->queries.finding.is_operand;
    for (size_t i = 0; i < reader->match_count;) {
        const size_t first = i;
        const struct qs_span record = record_of(reader, first);
        if (is_list && reader->matches[i].carrier == QS_ALONE && QS_RARELY(!qs_starts_like_web_url(record)))
            note_url_in_value(editor, record);
        const size_t patch_count = qs_patch_count(&editor->patches);
        const size_t change_count = qs_change_count(&editor->changes);
        enum qs_status status = QS_OK;
        enum qs_status doubt = QS_OK;
        const char *doubted = NULL;
        for (; i < reader->match_count && reader->matches[i].record == reader->matches[first].record; i++)
            status = status != QS_OK ? status : edit_match(editor, i, &doubt, &doubted);
        if (QS_RARELY(status != QS_OK)) {
            take_back(editor, patch_count, change_count);
            refuse_line_of(editor, first, status);
        } else if (QS_RARELY(doubt != QS_OK)) {
            if (reader->block->kind != BLOCK_OPERAND) /* whose line end is not written yet */
                write_up_to(editor, qs_after_line(reader->block->text.span, record).data);
            refuse_record(reader->result, reader->block, doubted, doubt);
        }
    }
    write_up_to(editor,
                qs_after_line(reader->block->text.span, reader->records[reader->record_count - 1]).data);
}

static bool needs_line_end(const struct edit_worker *editor, const struct block *block)
{
    const struct qs_span text = block->text.span;
    if (editor->drops_last_line || block->kind != BLOCK_RECORDS)
        return !editor->drops_last_line && block->kind == BLOCK_OPERAND;
    return text.size > 0 && qs_end(text)[-1] != editor->config->queries.finding.line_end &&
           !editor->reader.context.is_document && !editor->config->in_place;
}

static void edit_block(void *worker, const struct block *block, struct result *result)
{
    struct edit_worker *editor = worker;
    struct query_reader *reader = &editor->reader;
    editor->written = block->text.span.data;
    editor->drops_last_line = false;
    editor->report =
        start_change_report(block, &editor->config->queries.reading, editor->config->to_terminal);
    if (block->byte_order_mark.size > 0 && !editor->config->checks)
        qs_append(&result->output, block->byte_order_mark);
    for (start_block(reader, block, result); next_batch(reader);)
        edit_batch(editor);
    if (result->output.failed || reader->refuses_block)
        return;
    /* A terminal could not be shown a piece of a line as it is, or quoted. */
    if (block->kind != BLOCK_OVERSIZED || !editor->config->to_terminal)
        write_up_to(editor, qs_end(block->text.span));
    if (needs_line_end(editor, block) && !editor->config->checks)
        qs_append_byte(&result->output, editor->config->queries.finding.line_end);
}

void run_edit(const struct arguments *arguments)
{
    struct edit_config config;
    configure_edit(&config, arguments);
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct edit_worker),
                                  .start = start_editor,
                                  .process = edit_block,
                                  .stop = stop_editor,
                              });
    free_edit_config(&config);
}
