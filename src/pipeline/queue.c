#include "pipeline/queue.h"

#include "pipeline/stop.h"
#include "pipeline/worker.h"

#include <stdlib.h>

/* For each thread: the jobs of the input that is being written, and the memory of results that wait for an
 * earlier input. The second is large so that gzip files can be inflated side by side. */
enum { JOBS_IN_FLIGHT = 2, WAITING_MEMORY = 32 << 20 };

/* For all threads together. A command may need ten times a record's size, and two of the largest fit. */
enum { MOST_WAITING_MEMORY = 512 << 20, MOST_LARGE_BYTES = 2 * QS_MAX_RECORD };

void queue_free(struct queue *queue)
{
    for (struct queued_job *job; (job = queue->spare_jobs);) {
        queue->spare_jobs = job->next;
        free_result(&job->job.result);
        cut_free(&job->job.kept_cut);
        free(job);
    }
}

static bool has_more_inputs(const struct queue *queue)
{
    return queue->inputs_made < queue->list->count && !is_stop_requested();
}

/* To open or read anything but a regular file has effects, which must come in order. */
static bool may_overlap(const struct queue *queue, const struct listed_file *file)
{
    const struct pipeline *pipeline = queue->pipeline;
    struct stat status;
    return pipeline->jobs != 1 && queue->list->count > 1 && !pipeline->in_place && file->name &&
           (file->was_found || (stat(file->name, &status) == 0 && S_ISREG(status.st_mode)));
}

static struct queued_input *add_input(struct queue *queue)
{
    if (!has_more_inputs(queue) || (queue->first_input && !queue->last_input->may_overlap))
        return NULL;
    const struct listed_file *file = &queue->list->files[queue->inputs_made];
    bool overlaps = may_overlap(queue, file);
    if (queue->first_input && !overlaps)
        return NULL;

    struct queued_input *input = allocate(queue->pipeline, sizeof *input);
    input_init(&input->input, queue->pipeline, file, &queue->large_bytes);
    input->may_overlap = overlaps;
    *(queue->first_input ? &queue->last_input->next : &queue->first_input) = input;
    queue->last_input = input;
    if (!queue->first_unexhausted)
        queue->first_unexhausted = input;
    queue->inputs_made++;
    return input;
}

static struct queued_job *add_job(struct queue *queue, struct queued_input *input)
{
    struct queued_job *job = queue->spare_jobs;
    if (job) {
        queue->spare_jobs = job->next;
    } else {
        job = allocate(queue->pipeline, sizeof *job);
        job->job.result = empty_result(queue->pipeline);
    }
    job->job.input = &input->input;
    job->job.number = input->jobs_made++;
    job->job.offset = skip_chunk(&input->input.reader);
    job->owner = input;
    job->next = NULL;
    job->is_done = false;
    input->is_being_read = job->job.offset < 0;
    *(input->first_job ? &input->last_job->next : &input->first_job) = job;
    input->last_job = job;
    return job;
}

static struct queued_input *first_unexhausted(struct queue *queue)
{
    while (queue->first_unexhausted && queue->first_unexhausted->is_exhausted)
        queue->first_unexhausted = queue->first_unexhausted->next;
    return queue->first_unexhausted;
}

static bool has_room(const struct queue *queue, const struct queued_input *input, size_t threads)
{
    const bool is_first = input == queue->first_input;
    if (is_first && (!input || !input->first_job))
        return true; /* all else waits for this job */
    if (queue->large_bytes >= MOST_LARGE_BYTES || (input && is_congested(&input->input.turns)))
        return false;
    if (is_first)
        return input->jobs_made - input->jobs_written < JOBS_IN_FLIGHT * threads;
    return queue->waiting_memory < qs_min(threads, MOST_WAITING_MEMORY / WAITING_MEMORY) * WAITING_MEMORY;
}

struct queued_job *queue_next_job(struct queue *queue, size_t threads)
{
    struct queued_input *input = first_unexhausted(queue);
    while (input && (input->is_exhausted || input->is_being_read))
        input = input->next;
    if (!has_room(queue, input, threads))
        return NULL;
    if (!input)
        input = add_input(queue);
    return input ? add_job(queue, input) : NULL;
}

bool queue_is_exhausted(struct queue *queue)
{
    return !has_more_inputs(queue) && !first_unexhausted(queue);
}

void queue_mark_read(struct queued_job *job, bool was_last)
{
    job->owner->is_being_read = false;
    job->owner->is_exhausted |= was_last;
}

void queue_mark_done(struct queue *queue, struct queued_job *job)
{
    const struct result *result = &job->job.result;
    job->is_done = true;
    job->memory = sizeof *job + sizeof *job->owner + result->output.capacity +
                  result->diagnostics.entries.capacity + job->job.kept_cut.chunk.storage.capacity;
    queue->waiting_memory += job->memory;

    struct queued_input *input = job->owner;
    input->is_exhausted |= input->input.has_ended || result->has_answer;
    if (++input->jobs_done == input->jobs_made && input->is_exhausted && !queue->pipeline->in_place)
        input_release(&input->input);
}

struct queued_job *queue_finished_job(const struct queue *queue)
{
    struct queued_job *job = queue->first_input ? queue->first_input->first_job : NULL;
    return job && job->is_done ? job : NULL;
}

struct input *queue_finished_input(const struct queue *queue)
{
    struct queued_input *input = queue->first_input;
    return input && input->is_exhausted && !input->first_job ? &input->input : NULL;
}

void queue_drop_job(struct queue *queue)
{
    struct queued_input *input = queue->first_input;
    struct queued_job *job = input->first_job;
    input->first_job = job->next;
    input->jobs_written++;
    queue->waiting_memory -= job->memory;
    queue->large_bytes -= job->job.large_bytes;
    job->next = queue->spare_jobs;
    queue->spare_jobs = job;
}

void queue_drop_input(struct queue *queue)
{
    struct queued_input *input = queue->first_input;
    first_unexhausted(queue);
    queue->first_input = input->next;
    input_free(&input->input);
    free(input);
}
