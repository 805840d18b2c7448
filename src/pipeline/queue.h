/* The jobs that have not been written yet, in the order of the output. It decides which job comes next, and
 * bounds the memory that waiting results take. The caller holds a lock around every call. */
#ifndef QS_QUEUE_H
#define QS_QUEUE_H

#include "pipeline/job.h"

struct queued_job {
    struct job job;
    struct queued_input *owner;
    struct queued_job *next;
    bool is_done;
    size_t memory; /* of its result, once it is done */
};

struct queued_input {
    struct input input;
    struct queued_input *next;
    struct queued_job *first_job, *last_job;
    size_t jobs_made, jobs_done, jobs_written;
    bool may_overlap; /* with other inputs */
    bool is_being_read;
    bool is_exhausted; /* it gives no more jobs */
};

/* It starts as zeros, but for `pipeline` and `list`. */
struct queue {
    const struct pipeline *pipeline;
    const struct file_list *list;
    size_t inputs_made;
    struct queued_input *first_input, *last_input;
    struct queued_input *first_unexhausted;
    struct queued_job *spare_jobs;
    size_t waiting_memory;
    atomic_size_t large_bytes;
};

void queue_free(struct queue *queue);

/* Returns a new job, or NULL if there is none for now. */
struct queued_job *queue_next_job(struct queue *queue, size_t threads);

/* Whether there will never be another. */
bool queue_is_exhausted(struct queue *queue);

/* For a job that was to read the reader's next chunk, and has. */
void queue_mark_read(struct queued_job *job, bool was_last);
void queue_mark_done(struct queue *queue, struct queued_job *job);

/* Each returns what is to be written next, if that is ready, and else NULL. It stays first until dropped. */
struct queued_job *queue_finished_job(const struct queue *queue);
struct input *queue_finished_input(const struct queue *queue);
void queue_drop_job(struct queue *queue);
void queue_drop_input(struct queue *queue);

#endif
