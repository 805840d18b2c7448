#include "commands/coding.h"

#include "cli/settings.h"
#include "codec/base/ascii.h"
#include "codec/read/lines.h"

/* Enough to fill vectors, and so few bytes that most groups have no line that needs a closer look. */
enum { GROUP_SIZE = 2 << 10 };

struct stream_context {
    bool is_inside_line;
};

struct coding coding_of(const struct arguments *arguments)
{
    return (struct coding){arguments->kernels, line_end(arguments), given(arguments, OPTION_WHOLE),
                           reads_text_lines(arguments)};
}

void note_lone_cr(const struct block *block, struct result *result)
{
    if (ends_lines_in_cr(block, '\n'))
        add_note(result, block, block->text.span.data,
                 "a CR alone is data; if it ends lines here, convert them with: tr '\\r' '\\n'");
}

struct record_cursor records_of(const struct coding *coding, const struct block *block, struct result *result)
{
    if (coding->is_text)
        note_lone_cr(block, result);
    if (block->kind == BLOCK_OVERSIZED)
        return (struct record_cursor){.coding = coding};
    return (struct record_cursor){coding, block->text.span, block->kind == BLOCK_OPERAND || coding->is_whole};
}

bool next_record(struct record_cursor *cursor, struct qs_span *record)
{
    const struct coding *coding = cursor->coding;
    struct qs_span rest = cursor->rest;
    if (rest.size == 0 && !cursor->is_one_record)
        return false;
    size_t size = cursor->is_one_record ? rest.size : coding->kernels->find_byte(rest, coding->line_end);
    bool has_end = size < rest.size;
    *record = has_end ? qs_record_before(rest.data, rest.data + size, coding->line_end) : rest;
    cursor->rest = qs_skip(rest, size + has_end);
    cursor->is_one_record = false;
    return true;
}

bool next_group(struct record_cursor *cursor, struct record_cursor *group)
{
    struct qs_span rest = cursor->rest;
    if (cursor->is_one_record || rest.size == 0)
        return false;
    char line_end = cursor->coding->line_end;
    const char *last = memrchr(rest.data, line_end, qs_min(rest.size, GROUP_SIZE));
    size_t size = last ? (size_t)(last - rest.data) : qs_find_byte(rest, line_end);
    if (size == rest.size)
        return false;
    *group = (struct record_cursor){cursor->coding, .rest = qs_first(rest, size + 1)};
    cursor->rest = qs_skip(rest, size + 1);
    return true;
}

/* Leaves off an end whose meaning depends on what comes next. */
static size_t cut_inside_line(struct qs_span text)
{
    if (qs_ends_with(text, QS_LITERAL("\r")) || qs_ends_with(text, QS_LITERAL("%")))
        return text.size - 1;
    if (text.size >= 2 && text.data[text.size - 2] == '%' && qs_hex_value(text.data[text.size - 1]) >= 0)
        return text.size - 2;
    return text.size;
}

static bool ends_inside_line(const struct coding *coding, const struct block *block)
{
    const struct stream_context *context = block->context;
    struct qs_span text = block->text.span;
    return text.size > 0 ? text.data[text.size - 1] != coding->line_end : context->is_inside_line;
}

static size_t advance_stream(const void *config, void *context, const struct block *block)
{
    ((struct stream_context *)context)->is_inside_line = ends_inside_line(config, block);
    return block->text.span.size;
}

void make_streaming(struct command *command)
{
    command->context_size = sizeof(struct stream_context);
    command->advance = advance_stream;
    command->cut_inside_line = cut_inside_line;
}

struct qs_span stream_text(const struct coding *coding, const struct block *block, struct qs_buffer *scratch,
                           struct result *result)
{
    struct qs_span text = block->text.span;
    if (!coding->is_text || !qs_holds_byte(text, '\r'))
        return text;
    note_lone_cr(block, result);
    if (!qs_reserve(scratch, text.size)) {
        result->output.failed = true;
        return qs_skip(text, text.size);
    }
    char *end = coding->kernels->crlf_to_lf(text, scratch->data);
    *end = '\0';
    return qs_between(scratch->data, end);
}

void end_stream_text(const struct coding *coding, const struct block *block, struct result *result)
{
    if (block->is_last && !coding->is_whole && ends_inside_line(coding, block))
        qs_append_byte(&result->output, coding->line_end);
}
