/* A job takes one chunk of an input to its result. Many jobs of one input may run at once. */
#ifndef QS_JOB_H
#define QS_JOB_H

#include "pipeline/cutter.h"
#include "pipeline/turns.h"

/* Text is large if a block or a carry is over this. Only long records make it so. */
enum { LARGE_TEXT = 4 << 20 };

struct input {
    struct reader reader;
    struct turns turns;
    struct cutter cutter;       /* used in turn */
    struct problem problem;     /* set in turn */
    atomic_size_t *large_bytes; /* of all inputs: large text that has been read and not yet written */
    size_t large_carry;         /* this input's carry, if that is among them */
    atomic_bool has_ended;      /* the last chunk has had its turn. Chunks after a failed one are dropped */
};

struct job {
    struct input *input;
    size_t number;      /* among those of its input, from 0 */
    off_t offset;       /* from skip_chunk; -1 for the reader's next chunk */
    off_t position;     /* that of its chunk */
    size_t large_bytes; /* its blocks, if they are large. The queue takes them off the total */
    struct result result;
    struct cut kept_cut; /* used in place of the thread's own if the block must last until it is written */
};

void input_init(struct input *input, const struct pipeline *pipeline, const struct listed_file *file,
                atomic_size_t *large_bytes);

/* After its last job. Thousands of inputs may wait to be written, so they cannot stay open. */
void input_release(struct input *input);
void input_free(struct input *input);

/* The two halves of a job. While the first reads the reader's next chunk, no other job may be made. */
void read_for_job(struct job *job, struct cut *cut);
void process_job(struct job *job, struct cut *cut, void *worker);

#endif
