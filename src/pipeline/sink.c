#include "pipeline/sink.h"

#include "pipeline/stop.h"
#include "pipeline/worker.h"
#include "pipeline/write.h"

#include <unistd.h>

static void write_filtered(struct sink *sink, struct qs_span text, bool is_last)
{
    const struct pipeline *pipeline = sink->pipeline;
    const struct output_filter *filter = &pipeline->command->filter;
    if (filter->pass) {
        sink->filtered.size = 0;
        filter->pass(filter->state, text, is_last, &sink->filtered);
        if (sink->filtered.failed)
            fail_for_memory(pipeline);
        text = qs_contents(&sink->filtered);
    }
    if (pipeline->shows_progress && pipeline->shares_terminal && text.size > 0)
        pipeline->reporter->show_progress(NULL);
    const int error = write_all(STDOUT_FILENO, text);
    if (error)
        pipeline->reporter->report_problem(NULL, (struct problem){PROBLEM_CANNOT_WRITE, .error = error});
}

static void write_stdout(struct sink *sink, struct qs_span text)
{
    if (text.size > 0)
        write_filtered(sink, text, false);
}

void sink_open(struct sink *sink, const struct pipeline *pipeline)
{
    *sink = (struct sink){.pipeline = pipeline, .separator = pipeline->command->separator};
    if (pipeline->command->follow)
        sink->follower = start_worker(pipeline);
    write_stdout(sink, pipeline->command->header);
}

void sink_close(struct sink *sink)
{
    write_filtered(sink, QS_LITERAL(""), true);
    qs_buffer_free(&sink->filtered);
    if (sink->follower)
        stop_worker(sink->pipeline, sink->follower);
    qs_buffer_free(&sink->notes_given);
}

static bool is_new_note(struct sink *sink, const char *note)
{
    const char **given = (const char **)(void *)sink->notes_given.data;
    for (size_t i = 0; i < sink->notes_given.size / sizeof *given; i++)
        if (given[i] == note)
            return false;
    qs_append(&sink->notes_given, (struct qs_span){(const char *)&note, sizeof note});
    if (sink->notes_given.failed)
        fail_for_memory(sink->pipeline);
    return true;
}

/* Writes `output`, and gives each message after the output that came before it. */
static void write_with_messages(struct sink *sink, struct qs_span output, const struct result *result)
{
    const struct diagnostics *diagnostics = &result->diagnostics;
    const struct reporter *reporter = sink->pipeline->reporter;
    size_t written = qs_starts_with(output, sink->separator) ? sink->separator.size : 0;
    if (output.size > 0)
        sink->separator.size = 0;
    if (result->headings.first > 0 && result->headings.first == sink->heading)
        written = result->headings.first_size;
    if (result->headings.last > 0)
        sink->heading = result->headings.last;

    size_t described = 0;
    for (size_t i = 0; i < diagnostic_count(diagnostics); i++) {
        const struct diagnostic *diagnostic = diagnostic_at(diagnostics, i);
        if (diagnostic->note ? !is_new_note(sink, diagnostic->note)
                             : sink->refusals + described++ >= DESCRIBED_REFUSALS)
            continue;
        size_t before = qs_min(diagnostic->output_size, output.size);
        if (before > written) {
            write_stdout(sink, qs_skip(qs_first(output, before), written));
            written = before;
        }
        reporter->describe(diagnostic);
    }
    sink->refusals += diagnostics->refusals;
    reporter->count_refusals(diagnostics->refusals);
    write_stdout(sink, qs_skip(output, written));
}

void sink_write(struct sink *sink, const struct reader *reader, struct result *result)
{
    if (result->output.failed)
        fail_for_memory(sink->pipeline);
    if (reader && sink->has_answer) {
        clear_result(result);
        return;
    }
    if (reader && sink->pipeline->in_place) {
        write_with_messages(sink, QS_LITERAL(""), result);
        replacement_add(&sink->replacement, reader, result);
    } else {
        write_with_messages(sink, qs_contents(&result->output), result);
        sink->totals.changes += result->changes;
    }
    if (reader && result->has_answer) {
        sink->has_answer = true;
        if (sink->pipeline->command->early_end == ENDS_RUN_AT_ANSWER)
            request_stop();
    }
    clear_result(result);
}

void sink_follow(struct sink *sink, const struct block *block, struct result *result)
{
    while (sink->pipeline->command->follow(sink->follower, block, result))
        sink_write(sink, NULL, result);
    result->done = 0;
}

void sink_end_input(struct sink *sink, const struct reader *reader, struct problem problem)
{
    const size_t changes = sink->replacement.changes;
    if (sink->pipeline->in_place)
        problem = replacement_end(&sink->replacement, reader, problem);
    if (changes > 0 && (!problem.kind || problem.kind == PROBLEM_CANNOT_SYNC)) {
        sink->totals.changes += changes;
        sink->totals.changed_files++;
    }
    if (problem.kind && problem.kind != PROBLEM_STOPPED && !sink->has_answer)
        sink->pipeline->reporter->report_problem(reader->file, problem);
    sink->heading = 0;
    sink->has_answer &= sink->pipeline->command->early_end == ENDS_RUN_AT_ANSWER;
}
