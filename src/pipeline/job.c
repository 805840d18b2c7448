#include "pipeline/job.h"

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

void read_for_job(struct job *job, struct cut *cut)
{
    struct input *input = job->input;
    if (job->offset >= 0)
        read_chunk_at(&input->reader, job->offset, &cut->chunk);
    else
        read_next_chunk(&input->reader, &cut->chunk);
}

static void take_turn(struct input *input, struct cut *cut, struct result *result)
{
    cut_chunk(&input->cutter, cut, result);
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
    if (!input->has_ended)
        take_turn(input, cut, &job->result);
    /* All reads are done by now. Thousands of inputs may wait to be written, so they cannot stay open. */
    if (job->offset < 0 && cut->chunk.is_last && !pipeline->in_place)
        reader_close(&input->reader);
    end_turn(&input->turns);
    process_blocks(pipeline, cut, worker, &job->result);
}
