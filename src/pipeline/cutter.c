#include "pipeline/cutter.h"

#include "pipeline/worker.h"

#include <stdlib.h>

void cutter_init(struct cutter *cutter, const struct pipeline *pipeline, const char *file)
{
    *cutter = (struct cutter){
        .pipeline = pipeline,
        .file = file,
        .line = 1,
        .byte_order_mark = QS_LITERAL(""),
        .context = allocate(pipeline, pipeline->command->context_size),
    };
}

void cutter_free(struct cutter *cutter)
{
    qs_buffer_free(&cutter->carry);
    free(cutter->context);
    cutter->context = NULL;
}

void cut_free(struct cut *cut)
{
    qs_buffer_free(&cut->chunk.storage);
    qs_buffer_free(&cut->joined);
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        free(cut->contexts[i]);
}

static struct qs_span text_of(const struct chunk *chunk)
{
    return (struct qs_span){chunk->data, chunk->size};
}

static bool ends_input(const struct chunk *chunk)
{
    return chunk->is_last && !chunk->problem.kind;
}

static struct lines survey(const struct pipeline *pipeline, struct qs_span text)
{
    const struct command *command = pipeline->command;
    struct lines lines = {.size = text.size};
    if (command->survey && text.size > 0)
        lines.survey = command->survey(command->config, qs_assume_padded(text), &lines.line_ends);
    else if (!command->cut_inside_line)
        lines.line_ends = pipeline->kernels->count(text, record_end(pipeline));
    return lines;
}

static bool refuses_compressed_lines(const struct pipeline *pipeline)
{
    return pipeline->framing == FRAMING_LINES && !pipeline->command->takes_binary_stdin;
}

/* As from `cat a.log b.log.gz`. Nothing after that can be trusted to be text. */
static void end_before_compressed_line(const struct pipeline *pipeline, struct chunk *chunk)
{
    struct qs_span text = text_of(chunk);
    const struct signature *signature = find_compressed_line(pipeline->kernels, &text);
    chunk->size = text.size;
    if (signature)
        refuse_signature(chunk, PROBLEM_COMPRESSED_PART, signature);
}

static void add_to_line_start(struct cutter *cutter, struct qs_span text)
{
    text = qs_first(text, qs_min(text.size, LONGEST_SIGNATURE - cutter->line_start_size));
    qs_put(cutter->line_start + cutter->line_start_size, text);
    cutter->line_start_size += text.size;
}

/* The same, for a line that started in an earlier chunk, or with this one. */
static void check_line_start(struct cutter *cutter, struct cut *cut)
{
    const struct qs_span text = text_of(&cut->chunk);
    add_to_line_start(cutter, text);
    const struct signature *signature = find_signature(
        (struct qs_span){cutter->line_start, cutter->line_start_size}, SIGNATURE_COMPRESSED, &(bool){false});
    if (signature) {
        refuse_signature(&cut->chunk, PROBLEM_COMPRESSED_PART, signature);
        cut->chunk.size = cut->line_ends = 0;
    } else if (cut->line_ends > 0) {
        cutter->line_start_size = 0;
        add_to_line_start(cutter, qs_skip(text, cut->lines_size));
    }
}

void scan_chunk(const struct pipeline *pipeline, struct cut *cut)
{
    /* Most chunks need only this one pass. */
    const struct command *command = pipeline->command;
    struct qs_line_survey quick = {.has_start = true};
    if (refuses_compressed_lines(pipeline) && (command->surveyed_start || !command->survey)) {
        struct qs_set starts[2] = {0};
        add_compressed_starts(starts);
        for (size_t i = 0; command->surveyed_start && i < 2; i++)
            qs_set_add(&starts[i], command->surveyed_start[i]);
        quick = pipeline->kernels->survey_lines(text_of(&cut->chunk), '\n', starts);
    }
    if (refuses_compressed_lines(pipeline) && quick.has_start)
        end_before_compressed_line(pipeline, &cut->chunk);
    const struct qs_span text = text_of(&cut->chunk);
    const char *last =
        pipeline->framing == FRAMING_WHOLE ? NULL : memrchr(text.data, record_end(pipeline), text.size);
    /* The end of the input ends a line too. */
    cut->lines_size = ends_input(&cut->chunk) ? text.size : last ? (size_t)(last + 1 - text.data) : 0;
    cut->first_line_size = last ? qs_find_byte(text, record_end(pipeline)) + 1 : cut->lines_size;
    cut->block_count = 0;

    cut->survey = 0;
    cut->line_ends = quick.line_ends;
    if (!quick.has_start && !quick.has_lone_cr)
        return;
    const struct lines later =
        survey(pipeline, qs_skip(qs_first(text, cut->lines_size), cut->first_line_size));
    cut->survey = later.survey;
    cut->line_ends = (last != NULL) + later.line_ends;
}

static void carry_over(struct cutter *cutter, struct qs_span text)
{
    if (text.size > 0)
        qs_append(&cutter->carry, text);
    if (cutter->carry.failed)
        fail_for_memory(cutter->pipeline);
}

/* Empties the carry, and returns it with the chunk after it. Only the shorter of the two is copied. */
static struct qs_span join(struct cutter *cutter, struct cut *cut)
{
    struct qs_span carry = qs_contents(&cutter->carry);
    struct qs_span text;
    if (carry.size <= CHUNK_HEADROOM) {
        text = (struct qs_span){cut->chunk.data - carry.size, carry.size + cut->chunk.size};
        qs_put(cut->chunk.data - carry.size, carry);
    } else {
        carry_over(cutter, text_of(&cut->chunk));
        struct qs_buffer spare = cut->joined;
        cut->joined = cutter->carry;
        cutter->carry = spare;
        text = qs_contents(&cut->joined);
    }
    cutter->carry.size = 0;
    return text;
}

/* Puts a NUL after a block, in memory that is the cutter's own, and returns the byte that was there. */
static char swap_end(const struct block *block, char byte)
{
    char *end = (char *)qs_end(block->text.span);
    char old = *end;
    *end = byte;
    return old;
}

static struct block block_of(const struct cutter *cutter, enum block_kind kind, struct qs_span text)
{
    return (struct block){
        .kind = kind,
        .text = qs_assume_padded(text),
        .byte_order_mark = cutter->byte_order_mark,
        .file = cutter->file,
        .first_line = cutter->line,
        .offset = cutter->offset,
        .context = cutter->context,
    };
}

/* Returns how much of the block the command keeps. */
static size_t advance(struct cutter *cutter, struct block block, bool must_keep_all)
{
    const struct command *command = cutter->pipeline->command;
    if (!command->advance || block.kind == BLOCK_OVERSIZED)
        return block.text.span.size;
    block.is_last |= must_keep_all;
    const char after = swap_end(&block, '\0');
    const size_t kept = command->advance(command->config, cutter->context, &block);
    swap_end(&block, after);
    return kept;
}

/* Leaves a block for process_blocks, with its own copy of the context. What the command holds back of it is
 * noted in the cutter, and the caller carries that over. */
static void hand_out(struct cutter *cutter, struct cut *cut, struct block block, size_t line_ends,
                     bool must_keep_all)
{
    const size_t context_size = cutter->pipeline->command->context_size;
    void **context = &cut->contexts[cut->block_count];
    if (!*context)
        *context = allocate(cutter->pipeline, context_size);
    block.context = memcpy(*context, cutter->context, context_size);

    const struct qs_span text = block.text.span;
    const size_t kept = advance(cutter, block, must_keep_all);
    cutter->declined = text.size - kept;
    if (kept == 0 && text.size > 0) {
        cutter->held = (struct lines){text.size, line_ends, block.survey};
        return;
    }
    cutter->held = survey(cutter->pipeline, qs_skip(text, kept));
    block.text.span.size = kept;
    cut->blocks[cut->block_count++] = block;
    cutter->line += line_ends - cutter->held.line_ends;
    cutter->offset += kept;
    cutter->byte_order_mark.size = 0;
}

/* `text` starts with the lines that are held back. Returns the rest. */
static struct qs_span release_held_lines(struct cutter *cutter, struct cut *cut, struct qs_span text)
{
    const struct lines held = cutter->held;
    struct block block = block_of(cutter, BLOCK_RECORDS, qs_first(text, held.size));
    block.survey = held.survey;
    if (held.size > 0)
        hand_out(cutter, cut, block, held.line_ends, true);
    return qs_skip(text, held.size);
}

static bool is_oversized(const struct pipeline *pipeline, struct qs_span line, bool has_line_end)
{
    size_t size = line.size - has_line_end;
    if (has_line_end && pipeline->framing == FRAMING_LINES && qs_ends_with(line, QS_LITERAL("\r\n")))
        size--;
    return size > pipeline->record_limit;
}

/* `text` is the lines that are held back, and then a piece of the record. */
static void hand_out_oversized(struct cutter *cutter, struct cut *cut, struct qs_span text,
                               struct result *result)
{
    const struct qs_span piece = release_held_lines(cutter, cut, text);
    struct block block = block_of(cutter, BLOCK_OVERSIZED, piece);
    if (!cutter->in_oversized_record)
        refuse_record(result, &block, piece.data, QS_TOO_LARGE);
    cutter->in_oversized_record = cut->line_ends == 0;
    hand_out(cutter, cut, block, cut->line_ends > 0, true);
}

/* For a chunk in which no line ends. */
static void continue_line(struct cutter *cutter, struct cut *cut, struct result *result)
{
    const size_t size = cutter->carry.size - cutter->held.size + cut->chunk.size;
    /* One byte over the limit may be the CR of a CRLF. */
    if (cutter->in_oversized_record || size > cutter->pipeline->record_limit + 1)
        hand_out_oversized(cutter, cut, join(cutter, cut), result);
    else if (cut->chunk.is_last)
        release_held_lines(cutter, cut, join(cutter, cut));
    else
        carry_over(cutter, text_of(&cut->chunk));
}

/* To offer a long record again with each chunk would take quadratic time. */
static bool is_too_soon_to_offer(const struct cutter *cutter, const struct cut *cut)
{
    const struct pipeline *pipeline = cutter->pipeline;
    return cutter->declined > pipeline->block_size && !cut->chunk.is_last &&
           cutter->carry.size + cut->lines_size < 2 * cutter->declined &&
           cutter->carry.size - cutter->held.size + cut->first_line_size <= pipeline->record_limit;
}

static void hold_chunk(struct cutter *cutter, const struct cut *cut)
{
    const size_t carried = cutter->carry.size;
    struct lines *held = &cutter->held;
    carry_over(cutter, text_of(&cut->chunk));
    const struct qs_span first_line =
        qs_skip(qs_first(qs_contents(&cutter->carry), carried + cut->first_line_size), held->size);
    held->survey |= survey(cutter->pipeline, first_line).survey | cut->survey;
    held->line_ends += cut->line_ends;
    held->size = carried + cut->lines_size;
}

static void cut_lines(struct cutter *cutter, struct cut *cut, struct result *result)
{
    const struct pipeline *pipeline = cutter->pipeline;
    const size_t carried = cutter->carry.size;
    const struct qs_span text = join(cutter, cut);
    const struct qs_span first_line =
        qs_skip(qs_first(text, carried + cut->first_line_size), cutter->held.size);
    struct qs_span lines = qs_first(text, carried + cut->lines_size);
    size_t line_ends = cut->line_ends;
    if (cutter->in_oversized_record || is_oversized(pipeline, first_line, line_ends > 0)) {
        hand_out_oversized(cutter, cut, qs_between(text.data, qs_end(first_line)), result);
        if (line_ends-- == 0)
            return;
        lines = qs_between(qs_end(first_line), qs_end(lines));
    } else {
        cut->survey |= cutter->held.survey | survey(pipeline, first_line).survey;
        line_ends += cutter->held.line_ends;
    }
    struct block block = block_of(cutter, BLOCK_RECORDS, lines);
    block.survey = cut->survey;
    block.is_last = ends_input(&cut->chunk);
    if (lines.size > 0 || cutter->byte_order_mark.size > 0 || pipeline->framing == FRAMING_WHOLE)
        hand_out(cutter, cut, block, line_ends, cut->chunk.is_last);
    carry_over(cutter, qs_between(qs_end(lines) - cutter->held.size, qs_end(text)));
}

/* A line end is still the better place to cut: a damaged input then gives only whole lines. */
static void cut_stream(struct cutter *cutter, struct cut *cut)
{
    const struct command *command = cutter->pipeline->command;
    size_t size = cut->line_ends > 0 || ends_input(&cut->chunk) ? cutter->carry.size + cut->lines_size : 0;
    struct qs_span text = join(cutter, cut);
    if (size == 0 && !cut->chunk.is_last)
        size = command->cut_inside_line ? command->cut_inside_line(text) : text.size;
    carry_over(cutter, qs_skip(text, size));
    struct block block = block_of(cutter, BLOCK_RECORDS, qs_first(text, size));
    block.is_last = cut->chunk.is_last;
    block.is_cut_short = cut->chunk.problem.kind != PROBLEM_NONE;
    hand_out(cutter, cut, block, cut->line_ends, false);
}

void cut_chunk(struct cutter *cutter, struct cut *cut, struct result *result)
{
    const struct command *command = cutter->pipeline->command;
    if (cut->chunk.byte_order_mark.size > 0) {
        cutter->byte_order_mark = cut->chunk.byte_order_mark;
        cutter->offset = cutter->byte_order_mark.size;
    }
    if (refuses_compressed_lines(cutter->pipeline))
        check_line_start(cutter, cut);
    if (command->cut_inside_line || command->follow)
        cut_stream(cutter, cut);
    else if (cut->line_ends == 0 && !ends_input(&cut->chunk))
        continue_line(cutter, cut, result);
    else if (is_too_soon_to_offer(cutter, cut))
        hold_chunk(cutter, cut);
    else
        cut_lines(cutter, cut, result);
}

void process_blocks(const struct pipeline *pipeline, const struct cut *cut, void *worker,
                    struct result *result)
{
    for (size_t i = 0; i < cut->block_count; i++) {
        const struct block *block = &cut->blocks[i];
        char after = swap_end(block, '\0');
        pipeline->command->process(worker, block, result);
        if (i + 1 < cut->block_count)
            swap_end(block, after);
    }
}
