/* Turns the chunks of one input into blocks, by carrying the unfinished end of each over to the next.
 *
 * A chunk goes through three steps. Only the second must be done in the order of the input, so the passes
 * over every byte are in the other two. */
#ifndef QS_CUTTER_H
#define QS_CUTTER_H

#include "pipeline/reader.h"

/* One thread's chunk, and the blocks that come of it. It starts as zeros. */
struct cut {
    struct chunk chunk;
    bool input_is_idle; /* no more input is coming for now, so what can be processed should be */

    /* From scan_chunk. The sizes are through the first line end and the last, or 0 if there is none. */
    size_t first_line_size, lines_size;
    size_t line_ends;
    unsigned survey;

    /* From cut_chunk: the end of an oversized record, whole records, or both. */
    struct block blocks[2];
    size_t block_count;
    void *context;
    struct qs_buffer joined; /* holds them if the carry did not fit before the chunk */
};

struct cutter {
    const struct pipeline *pipeline;
    const char *file;
    struct qs_buffer carry;
    size_t line_ends_in_carry;

    /* As of the start of the carry. */
    size_t line;
    uint64_t offset;
    struct qs_span byte_order_mark;
    void *context;

    bool in_oversized_record;
    void *serial_worker;  /* not NULL between two BLOCK_SERIALs */
    size_t serial_unused; /* what it left of the last one */
};

void cutter_init(struct cutter *cutter, const struct pipeline *pipeline, const char *file);
void cutter_free(struct cutter *cutter);

void scan_chunk(const struct pipeline *pipeline, struct cut *cut);
void cut_chunk(struct cutter *cutter, struct cut *cut, struct result *result);
void process_blocks(const struct pipeline *pipeline, const struct cut *cut, void *worker,
                    struct result *result);

void cut_free(struct cut *cut);

#endif
