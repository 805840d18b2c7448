#include "pipeline/job.h"

void input_init(struct input *input, const struct pipeline *pipeline, const struct listed_file *file,
                atomic_size_t *large_bytes)
{
    *input = (struct input){0};
    input->large_bytes = large_bytes;
    reader_init(&input->reader, pipeline, file);
    turns_init(&input->turns);
    cutter_init(&input->cutter, pipeline, file->name);
}

void input_release(struct input *input)
{
    reader_close(&input->reader);
    cutter_free(&input->cutter);
    *input->large_bytes -= input->large_carry;
    input->large_carry = 0;
}

void input_free(struct input *input)
{
    input_release(input);
    turns_destroy(&input->turns);
}

void read_for_job(struct job *job, struct cut *cut)
{
    struct input *input = job->input;
    if (job->offset >= 0)
        read_chunk_at(&input->reader, job->offset, &cut->chunk);
    else
        read_next_chunk(&input->reader, &cut->chunk);
}

static void count_large_bytes(struct job *job, const struct cut *cut)
{
    struct input *input = job->input;
    size_t size = 0;
    for (size_t i = 0; i < cut->block_count; i++)
        size += cut->blocks[i].text.span.size;
    job->large_bytes = size > LARGE_TEXT ? size : 0;
    const size_t carry = input->cutter.carry.size > LARGE_TEXT ? input->cutter.carry.size : 0;
    *input->large_bytes += job->large_bytes + carry - input->large_carry;
    input->large_carry = carry;
}

static void take_turn(struct job *job, struct cut *cut)
{
    struct input *input = job->input;
    cut_chunk(&input->cutter, cut, &job->result);
    if (cut->chunk.is_last) {
        input->problem = cut->chunk.problem;
        input->has_ended = true;
        cutter_free(&input->cutter);
    }
    count_large_bytes(job, cut);
}

void process_job(struct job *job, struct cut *cut, void *worker)
{
    struct input *input = job->input;
    const struct pipeline *pipeline = input->reader.pipeline;
    job->position = cut->chunk.position;
    job->large_bytes = 0;
    scan_chunk(pipeline, cut);
    wait_for_turn(&input->turns, job->number);
    if (!input->has_ended)
        take_turn(job, cut);
    end_turn(&input->turns);
    process_blocks(pipeline, cut, worker, &job->result);
}
