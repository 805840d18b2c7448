#include "pipeline/scheduler.h"

#include "pipeline/queue.h"
#include "pipeline/worker.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BLOCKS_FOR_A_THREAD = 2, /* so much input must have come for each thread before another starts */
    STACK_SIZE = 1 << 20,
    LARGEST_KEPT_BUFFER = 4 << 20,
};

struct thread {
    struct scheduler *scheduler;
    pthread_t id;
    void *worker;
    struct thread *next;
};

struct scheduler {
    const struct pipeline *pipeline;
    struct sink *sink; /* used by the thread that has set `is_writing` */

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t may_have_job;
    struct queue queue;
    bool is_writing;
    uint64_t bytes_read;
    struct thread *started;
    size_t threads, idle_threads;
    size_t most_threads; /* 0 until it is known */
};

static size_t usable_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        return (size_t)CPU_COUNT(&cpus);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static void run_jobs(struct scheduler *scheduler, void *worker);

static void *thread_main(void *argument)
{
    struct thread *thread = argument;
    thread->worker = start_worker(thread->scheduler->pipeline);
    run_jobs(thread->scheduler, thread->worker);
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
    if (scheduler->most_threads == 0)
        scheduler->most_threads = usable_cpus();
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
    if (buffer->capacity > LARGEST_KEPT_BUFFER && pipeline->jobs != 1)
        qs_buffer_free(buffer);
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

static void run_jobs(struct scheduler *scheduler, void *worker)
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

        pthread_mutex_lock(&scheduler->lock);
        queue_mark_done(&scheduler->queue, job);
        write_all_that_is_ready(scheduler);
    }
    pthread_mutex_unlock(&scheduler->lock);
    cut_free(&own_cut);
}

void process_files(const struct pipeline *pipeline, void *worker, struct sink *sink)
{
    struct scheduler scheduler = {
        .pipeline = pipeline,
        .sink = sink,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .may_have_job = PTHREAD_COND_INITIALIZER,
        .queue = {.pipeline = pipeline},
        .threads = 1,
        .most_threads = pipeline->jobs,
    };
    run_jobs(&scheduler, worker);

    /* No thread starts once the queue is exhausted, so the list is complete. */
    for (struct thread *thread; (thread = scheduler.started);) {
        pthread_join(thread->id, NULL);
        if (pipeline->command->merge)
            pipeline->command->merge(worker, thread->worker);
        stop_worker(pipeline, thread->worker);
        scheduler.started = thread->next;
        free(thread);
    }
    queue_free(&scheduler.queue);
    pthread_mutex_destroy(&scheduler.lock);
    pthread_cond_destroy(&scheduler.may_have_job);
}
