#include "driver/block_check.h"

#include "codec/text/utf8.h"
#include "pipeline/pipeline.h"
#include "pipeline/signature.h"
#include "support/driver.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADING QS_LITERAL("heading\n")
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

static struct run {
    struct qs_span input;
    uint32_t choice;
    struct pipeline pipeline;
    bool is_stream, holds_lines;
    size_t mark_size;

    atomic_size_t bytes_seen, last_blocks;
    size_t followed_to;
    size_t declined;
    size_t output_size;
    size_t refusals;
    size_t refused_lines[DESCRIBED_REFUSALS], described;
    bool is_unreadable;
} run;

static _Noreturn void fail(const char *condition)
{
    (void)fprintf(stderr, "choice %u, %zu bytes: not %s\n", run.choice, run.input.size, condition);
    abort();
}

static bool ends_line(size_t offset)
{
    return run.pipeline.framing != FRAMING_WHOLE && run.input.data[offset] == record_end(&run.pipeline);
}

static size_t line_start(size_t offset)
{
    while (offset > run.mark_size && !ends_line(offset - 1))
        offset--;
    return offset;
}

/* Of the line end, or else of the input. */
static size_t line_end(size_t offset)
{
    while (offset < run.input.size && !ends_line(offset))
        offset++;
    return offset;
}

static size_t line_number(size_t offset)
{
    size_t number = 1;
    for (size_t i = 0; i < offset; i++)
        number += ends_line(i);
    return number;
}

static bool is_in_oversized_line(size_t offset)
{
    size_t start = line_start(offset);
    size_t end = line_end(offset);
    if (run.pipeline.framing == FRAMING_LINES && end > start && end < run.input.size)
        end -= run.input.data[end - 1] == '\r';
    return !run.is_stream && end - start > run.pipeline.record_limit;
}

/* A bit for the first byte of each line, so that a line that was surveyed in two parts would show. */
static unsigned survey(const void *config, struct qs_padded text, size_t *line_ends)
{
    (void)config;
    *line_ends = run.pipeline.kernels->count(text.span, record_end(&run.pipeline));
    unsigned bits = 0;
    for (size_t i = 0; i < text.span.size; i++)
        if (i == 0 ||
            (run.pipeline.framing != FRAMING_WHOLE && text.span.data[i - 1] == record_end(&run.pipeline)))
            bits |= 1U << (text.span.data[i] & 31);
    return bits;
}

/* If lines are held, a record goes on until a line that starts with one of the first few letters. */
static bool ends_record(size_t line)
{
    return !run.holds_lines || (run.input.data[line] >= 'a' && run.input.data[line] <= 'e');
}

static size_t size_of_whole_records(const struct block *block)
{
    const size_t start = (size_t)block->offset;
    size_t size = 0;
    for (size_t line = start; line < start + block->text.span.size; line = line_end(line) + 1)
        size = ends_record(line) ? line_end(line) + 1 - start : size;
    return size;
}

/* The context is the number of bytes so far that were not in an oversized line. */
static size_t advance(const void *config, void *context, const struct block *block)
{
    (void)config;
    const size_t size = block->text.span.size;
    REQUIRE(block->is_last || run.declined <= run.pipeline.block_size || size >= 2 * run.declined ||
            size - run.declined > run.pipeline.record_limit);
    const size_t kept = run.holds_lines && !block->is_last ? size_of_whole_records(block) : size;
    run.declined = size - kept;
    *(size_t *)context += kept;
    return kept;
}

static size_t context_at(size_t offset)
{
    size_t size = 0;
    for (size_t start = run.mark_size; start < offset; start = line_end(start) + 1)
        size += is_in_oversized_line(start) ? 0 : qs_min(line_end(start) + 1, offset) - start;
    return size;
}

static void check_lines(const struct block *block, size_t start, size_t end)
{
    if (block->kind == BLOCK_OVERSIZED) {
        REQUIRE(is_in_oversized_line(qs_min(start, run.input.size - 1)) && end <= line_end(start) + 1);
        return;
    }
    REQUIRE(start == line_start(start) && (end == run.input.size || ends_line(end - 1)));
    const unsigned bits = survey(NULL, block->text, &(size_t){0});
    REQUIRE(run.holds_lines ? (block->survey & bits) == bits : block->survey == bits);
    REQUIRE(end == run.input.size || end == start || ends_record(line_start(end - 1)) ||
            is_in_oversized_line(end));
    for (size_t line = start; line < end; line = line_end(line) + 1)
        REQUIRE(!is_in_oversized_line(line));
}

static void check_block(void *worker, const struct block *block, struct result *result)
{
    (void)worker;
    if (result->output.size == 0)
        qs_append(&result->output, HEADING);
    result->headings = (struct headings){1, 1, HEADING.size};
    struct qs_span text = block->text.span;
    size_t start = (size_t)block->offset;
    size_t end = start + text.size;
    REQUIRE(end <= run.input.size && qs_equal(text, qs_skip(qs_first(run.input, end), start)));
    REQUIRE(*qs_end(text) == '\0');
    REQUIRE(run.pipeline.command->cut_inside_line ? (block->first_line == 1) == (line_number(start) == 1)
                                                  : block->first_line == line_number(start));
    REQUIRE(*(const size_t *)block->context == context_at(start));
    REQUIRE(!block->is_last || block->is_cut_short || end == run.input.size);
    if (!run.is_stream)
        check_lines(block, start, end);
    else if (run.pipeline.command->cut_inside_line)
        REQUIRE(block->is_last || text.size % 2 == 0 || ends_line(end - 1));
    run.bytes_seen += block->byte_order_mark.size + text.size;
    run.last_blocks += block->is_last;
}

static size_t cut_at_even_size(struct qs_span text)
{
    return text.size - text.size % 2;
}

static bool follow(void *worker, const struct block *block, struct result *result)
{
    (void)worker, (void)result;
    REQUIRE(
        qs_starts_with(qs_skip(run.input, run.followed_to + block->byte_order_mark.size), block->text.span));
    run.followed_to += block->byte_order_mark.size + block->text.span.size;
    return false;
}

static void measure_output(void *state, struct qs_span text, bool is_last, struct qs_buffer *out)
{
    (void)state, (void)is_last, (void)out;
    run.output_size += text.size;
}

static void start(void *worker, const void *config)
{
    (void)worker, (void)config;
}

static void stop(void *worker)
{
    (void)worker;
}

static void describe(const struct diagnostic *diagnostic)
{
    REQUIRE(diagnostic->status == QS_TOO_LARGE && run.described < DESCRIBED_REFUSALS);
    run.refused_lines[run.described++] = diagnostic->place.number;
}

static void count_refusals(size_t count)
{
    run.refusals += count;
}

static void report_problem(const char *file, struct problem problem)
{
    REQUIRE(!file && problem.kind == PROBLEM_UTF16);
    run.is_unreadable = true;
}

static void check_totals(void)
{
    REQUIRE(run.input.size == 0 || run.output_size == HEADING.size);
    REQUIRE(run.bytes_seen == run.input.size);
    REQUIRE(run.is_stream ? run.last_blocks == 1 : run.last_blocks <= 1);
    REQUIRE(!run.pipeline.command->follow || run.followed_to == run.input.size);
    size_t oversized = 0;
    for (size_t line = run.mark_size; line < run.input.size; line = line_end(line) + 1)
        if (is_in_oversized_line(line) && oversized++ < DESCRIBED_REFUSALS)
            REQUIRE(run.refused_lines[oversized - 1] == line_number(line));
    REQUIRE(run.refusals == oversized);
}

static uint32_t take(uint32_t *choice, uint32_t count)
{
    uint32_t taken = *choice % count;
    *choice /= count;
    return taken;
}

void require_right_blocks(struct qs_span input, uint32_t choice)
{
    static const struct reporter reporter = {describe, count_refusals, report_problem, NULL};
    static const struct qs_span standard_input = {"-", 1};
    static const struct command commands[] = {
        {.survey = survey}, {.survey = survey}, {.cut_inside_line = cut_at_even_size}, {.follow = follow}};

    run = (struct run){.input = input, .choice = choice};
    struct command command = commands[take(&choice, sizeof commands / sizeof *commands)];
    command.takes_binary_stdin = true;
    command.context_size = sizeof(size_t);
    command.start = start;
    command.process = check_block;
    command.stop = stop;
    command.filter.pass = measure_output;
    command.advance = advance;

    struct pipeline *pipeline = &run.pipeline;
    *pipeline = (struct pipeline){&command,        &reporter, qs_kernels_at(0),
                                  &standard_input, 1,         .operands_are_files = true};
    pipeline->framing = (enum framing)(take(&choice, 5) % 3);
    pipeline->jobs = 1 + take(&choice, 4);
    pipeline->block_size = 1 + take(&choice, 40);
    pipeline->record_limit = pipeline->block_size + LONGEST_SIGNATURE + take(&choice, 40);
    run.is_stream = !command.survey;
    run.holds_lines = !run.is_stream && take(&choice, 2);
    run.mark_size =
        pipeline->framing == FRAMING_LINES && qs_starts_with(input, QS_UTF8_BOM) ? QS_UTF8_BOM.size : 0;

    put_on_stdin(input);
    run_pipeline(pipeline);
    if (!run.is_unreadable)
        check_totals();
}
