#include "cli/result.h"
#include "codec/edit/editor.h"
#include "codec/find/lines.h"
#include "commands/commands.h"
#include "commands/edit_settings.h"
#include "commands/query_reader.h"

struct edit_worker {
    struct query_reader reader;
    const struct edit_config *config;
    struct qs_editor editor;
    struct qs_patches patches;
    const char *written;  /* the block has gone out up to here */
    bool drops_last_line; /* it was refused */
    struct qs_buffer lines;
};

static void start_editor(void *worker, const void *config)
{
    struct edit_worker *editor = worker;
    editor->config = config;
    const struct query_config *queries = &editor->config->queries;
    query_reader_init(&editor->reader, queries);
    qs_editor_init(&editor->editor, &editor->config->edits, &queries->finding, queries->splitting);
}

static void stop_editor(void *worker)
{
    struct edit_worker *editor = worker;
    query_reader_free(&editor->reader);
    qs_editor_free(&editor->editor);
    qs_patches_free(&editor->patches);
    qs_buffer_free(&editor->lines);
}

/* Writes the block up to `end`, with the patches so far. */
static void write_up_to(struct edit_worker *editor, const char *end)
{
    struct result *result = editor->reader.result;
    const struct qs_span text = qs_between(editor->written, end);
    editor->written = end;
    result->changes += qs_patch_count(&editor->patches);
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

static void edit_batch(struct edit_worker *editor)
{
    struct query_reader *reader = &editor->reader;
    for (size_t i = 0; i < reader->match_count;) {
        const size_t first = i;
        const size_t patch_count = qs_patch_count(&editor->patches);
        const struct qs_span record = record_of(reader, first);
        enum qs_status status = QS_OK;
        for (; i < reader->match_count && reader->matches[i].record == reader->matches[first].record; i++) {
            status = status != QS_OK ? status : reader->matches[i].status;
            const struct qs_view view = view_of_query(reader, i);
            const struct qs_edit_site site = {&reader->matches[i], NULL, &reader->splitter, i, &view};
            if (status == QS_OK)
                status = qs_edit(&editor->editor, &reader->context, record, &site, &editor->patches);
        }
        if (QS_RARELY(status != QS_OK)) {
            qs_keep_patches(&editor->patches, patch_count);
            refuse_line_of(editor, first, status);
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
    if (block->byte_order_mark.size > 0)
        qs_append(&result->output, block->byte_order_mark);
    for (start_block(reader, block, result); next_batch(reader);)
        edit_batch(editor);
    if (result->output.failed || reader->refuses_block)
        return;
    /* A terminal could not be shown a piece of a line as it is, or quoted. */
    if (block->kind != BLOCK_OVERSIZED || (reader->context.is_document && !editor->config->to_terminal))
        write_up_to(editor, qs_end(block->text.span));
    if (needs_line_end(editor, block))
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
