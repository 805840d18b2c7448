#include "pipeline/job.h"

#include <time.h>

/* Roughly the least that a command gets through. */
enum { BYTES_IN_MILLISECOND = 256 << 10 };

void input_init(struct input *input, const struct pipeline *pipeline, const char *file)
{
    *input = (struct input){0};
    reader_init(&input->reader, pipeline, file);
    turns_init(&input->turns);
    cutter_init(&input->cutter, pipeline, file);
}

void input_free(struct input *input)
{
    reader_close(&input->reader);
    turns_destroy(&input->turns);
    cutter_free(&input->cutter);
}

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* An idle input makes the command read its unfinished record again. So the wait for more is about as long as
 * that would take, and at least as long as a busy writer needs to refill the pipe. */
static bool is_idle(const struct input *input)
{
    long long wait = input->retry_after - milliseconds_now();
    return !reader_is_ready(&input->reader, wait > 1 ? (int)wait : 1);
}

void read_for_job(struct job *job, struct cut *cut)
{
    struct input *input = job->input;
    if (job->offset >= 0)
        read_chunk_at(&input->reader, job->offset, &cut->chunk);
    else
        read_next_chunk(&input->reader, &cut->chunk);
    cut->input_is_idle = input->reader.pipeline->command->last_boundary && job->offset < 0 &&
                         !cut->chunk.is_last && is_idle(input);
}

static void take_turn(struct input *input, struct cut *cut, struct result *result)
{
    size_t unused = input->cutter.serial_unused;
    cut_chunk(&input->cutter, cut, result);
    if (input->cutter.serial_unused != unused)
        input->retry_after =
            milliseconds_now() + (long long)(input->cutter.serial_unused / BYTES_IN_MILLISECOND);
    if (!cut->chunk.is_last)
        return;
    input->problem = cut->chunk.problem;
    input->has_ended = true;
    cutter_free(&input->cutter);
}

void process_job(struct job *job, struct cut *cut, void *worker)
{
    struct input *input = job->input;
    const struct pipeline *pipeline = input->reader.pipeline;
    scan_chunk(pipeline, cut);
    wait_for_turn(&input->turns, job->number);
    bool is_dropped = input->has_ended;
    if (!is_dropped)
        take_turn(input, cut, &job->result);
    /* All reads are done by now. Thousands of inputs may wait to be written, so they cannot stay open. */
    if (job->offset < 0 && cut->chunk.is_last && !pipeline->in_place)
        reader_close(&input->reader);
    end_turn(&input->turns);
    if (!is_dropped)
        process_blocks(pipeline, cut, worker, &job->result);
}
