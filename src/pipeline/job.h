/* A job takes one chunk of an input to its result. Many jobs of one input may run at once. */
#ifndef QS_JOB_H
#define QS_JOB_H

#include "pipeline/cutter.h"
#include "pipeline/turns.h"

struct input {
    struct reader reader;
    struct turns turns;
    struct cutter cutter;   /* used in turn */
    struct problem problem; /* set in turn */
    atomic_bool has_ended;  /* the last chunk has had its turn. Chunks after a failed one are dropped */
};

struct job {
    struct input *input;
    size_t number; /* among those of its input, from 0 */
    off_t offset;  /* from skip_chunk; -1 for the reader's next chunk */
    struct result result;
    struct cut kept_cut; /* used in place of the thread's own if the block must last until it is written */
};

void input_init(struct input *input, const struct pipeline *pipeline, const char *file);
void input_free(struct input *input);

/* The two halves of a job. While the first reads the reader's next chunk, no other job may be made. */
void read_for_job(struct job *job, struct cut *cut);
void process_job(struct job *job, struct cut *cut, void *worker);

#endif
