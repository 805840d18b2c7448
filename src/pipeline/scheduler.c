#include "pipeline/scheduler.h"

#include "pipeline/progress.h"
#include "pipeline/queue.h"
#include "pipeline/resources.h"
#include "pipeline/stop.h"
#include "pipeline/worker.h"

#include <stdlib.h>

enum {
    BLOCKS_FOR_A_THREAD = 2, /* so much input must have come for each thread before another starts */
    STACK_SIZE = 1 << 20,
};

struct thread {
    struct scheduler *scheduler;
    pthread_t id;
    void *worker;
    struct thread *next;
};

struct scheduler {
    const struct pipeline *pipeline;
    const struct listed_file *last_file;

    /* Used by the thread that has set `is_writing`. */
    struct sink *sink;
    struct progress_meter meter;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t may_have_job;
    struct queue queue;
    bool is_writing;
    uint64_t bytes_read;
    struct thread *started;
    size_t threads, idle_threads;
    size_t most_threads; /* 0 until it is known */
};

static void *run_jobs(struct scheduler *scheduler, void *worker);

static void *thread_main(void *argument)
{
    struct thread *thread = argument;
    thread->worker = run_jobs(thread->scheduler, start_worker(thread->scheduler->pipeline));
    return NULL;
}

/* If it cannot start, the threads that there are do the work. */
static void start_thread(struct scheduler *scheduler)
{
    struct thread *thread = allocate(scheduler->pipeline, sizeof *thread);
    *thread = (struct thread){.scheduler = scheduler, .next = scheduler->started};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&thread->id, &attributes, thread_main, thread) == 0) {
        scheduler->started = thread;
        scheduler->threads++;
    } else {
        scheduler->most_threads = scheduler->threads;
        free(thread);
    }
    pthread_attr_destroy(&attributes);
}

/* Gets another thread to look for a job. That one calls this in its turn, if it finds any. */
static void call_for_help(struct scheduler *scheduler)
{
    if (scheduler->idle_threads > 0) {
        pthread_cond_signal(&scheduler->may_have_job);
        return;
    }
    if (scheduler->bytes_read <
            (uint64_t)scheduler->threads * BLOCKS_FOR_A_THREAD * scheduler->pipeline->block_size ||
        queue_is_exhausted(&scheduler->queue))
        return;
    const size_t jobs = scheduler->pipeline->jobs;
    if (scheduler->most_threads == 0)
        scheduler->most_threads = make_room_for_threads(jobs > 0 ? jobs : usable_cpus());
    if (scheduler->threads < scheduler->most_threads)
        start_thread(scheduler);
}

/* Returns NULL when there are no more. */
static struct queued_job *wait_for_job(struct scheduler *scheduler)
{
    struct queued_job *job;
    while (!(job = queue_next_job(&scheduler->queue, scheduler->threads))) {
        if (queue_is_exhausted(&scheduler->queue)) {
            pthread_cond_broadcast(&scheduler->may_have_job);
            return NULL;
        }
        scheduler->idle_threads++;
        pthread_cond_wait(&scheduler->may_have_job, &scheduler->lock);
        scheduler->idle_threads--;
    }
    if (job->job.offset >= 0)
        scheduler->bytes_read += scheduler->pipeline->block_size;
    if (job->job.offset >= 0 || job->owner->may_overlap)
        call_for_help(scheduler);
    return job;
}

/* One huge record must not leave every thread with a huge buffer. */
static void trim(const struct pipeline *pipeline, struct qs_buffer *buffer)
{
    if (buffer->capacity > LARGE_TEXT && pipeline->jobs != 1)
        qs_buffer_free(buffer);
}

/* Nor with a worker whose own buffers are huge. */
static void *renew_worker(const struct pipeline *pipeline, void *old)
{
    void *worker = start_worker(pipeline);
    merge_worker(pipeline, worker, old);
    return worker;
}

/* Returns false if nothing was ready. It lets go of the lock while it writes. */
static bool write_next(struct scheduler *scheduler)
{
    struct queued_job *job = queue_finished_job(&scheduler->queue);
    struct input *input = queue_finished_input(&scheduler->queue);
    if (!job && !input)
        return false;
    pthread_mutex_unlock(&scheduler->lock);
    if (job) {
        if (job->job.kept_cut.block_count > 0)
            sink_follow(scheduler->sink, &job->job.kept_cut.blocks[0], &job->job.result);
        sink_write(scheduler->sink, &job->job.input->reader, &job->job.result);
        trim(scheduler->pipeline, &job->job.result.output);
        track_progress(&scheduler->meter, &job->job.input->reader, job->job.position);
        /* Another thread may be waiting for more of this input. */
        if (scheduler->sink->has_answer && job->job.input->reader.listed == scheduler->last_file)
            request_stop();
    } else {
        sink_end_input(scheduler->sink, &input->reader, input->problem);
    }
    pthread_mutex_lock(&scheduler->lock);
    if (job)
        queue_drop_job(&scheduler->queue);
    else
        queue_drop_input(&scheduler->queue);
    return true;
}

static void write_all_that_is_ready(struct scheduler *scheduler)
{
    if (scheduler->is_writing)
        return;
    scheduler->is_writing = true;
    /* This thread takes the first job that there is room for, unless it has more to write. */
    while (write_next(scheduler))
        if (queue_finished_job(&scheduler->queue))
            pthread_cond_signal(&scheduler->may_have_job);
    scheduler->is_writing = false;
}

/* Returns the worker, which may be a new one. */
static void *run_jobs(struct scheduler *scheduler, void *worker)
{
    struct cut own_cut = {0};
    pthread_mutex_lock(&scheduler->lock);
    for (struct queued_job *job; (job = wait_for_job(scheduler));) {
        pthread_mutex_unlock(&scheduler->lock);
        struct cut *cut = scheduler->pipeline->command->follow ? &job->job.kept_cut : &own_cut;
        read_for_job(&job->job, cut);
        if (job->job.offset < 0) {
            pthread_mutex_lock(&scheduler->lock);
            queue_mark_read(job, cut->chunk.is_last);
            scheduler->bytes_read += cut->chunk.size;
            call_for_help(scheduler);
            pthread_mutex_unlock(&scheduler->lock);
        }
        process_job(&job->job, cut, worker);
        trim(scheduler->pipeline, &own_cut.joined);
        if (job->job.large_bytes > 0 && scheduler->pipeline->jobs != 1)
            worker = renew_worker(scheduler->pipeline, worker);

        pthread_mutex_lock(&scheduler->lock);
        queue_mark_done(&scheduler->queue, job);
        write_all_that_is_ready(scheduler);
    }
    pthread_mutex_unlock(&scheduler->lock);
    cut_free(&own_cut);
    return worker;
}

void *process_files(const struct pipeline *pipeline, const struct file_list *list, void *worker,
                    struct sink *sink)
{
    if (list->count == 0)
        return worker;
    struct scheduler scheduler = {
        .pipeline = pipeline,
        .last_file = &list->files[list->count - 1],
        .sink = sink,
        .meter = start_progress(pipeline, list),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .may_have_job = PTHREAD_COND_INITIALIZER,
        .queue = {.pipeline = pipeline, .list = list},
        .threads = 1,
    };
    worker = run_jobs(&scheduler, worker);

    /* No thread starts once the queue is exhausted, so the list is complete. */
    for (struct thread *thread; (thread = scheduler.started);) {
        pthread_join(thread->id, NULL);
        merge_worker(pipeline, worker, thread->worker);
        scheduler.started = thread->next;
        free(thread);
    }
    queue_free(&scheduler.queue);
    pthread_mutex_destroy(&scheduler.lock);
    pthread_cond_destroy(&scheduler.may_have_job);
    if (pipeline->shows_progress)
        pipeline->reporter->show_progress(NULL);
    return worker;
}
