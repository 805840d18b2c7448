/* Turns the chunks of one input into blocks, by carrying the unfinished end of each over to the next.
 *
 * A chunk goes through three steps. Only the second must be done in the order of the input, so the passes
 * over every byte are in the other two. */
#ifndef QS_CUTTER_H
#define QS_CUTTER_H

#include "pipeline/reader.h"

/* The lines that were held back, the end of an oversized record, and whole records. */
enum { MOST_BLOCKS = 3 };

/* A chunk, and the blocks that come of it. It starts as zeros. */
struct cut {
    struct chunk chunk;

    /* From scan_chunk. The sizes are through the first line end and the last, or 0 if there is none. */
    size_t first_line_size, lines_size;
    size_t line_ends;
    unsigned survey;

    /* From cut_chunk. */
    struct block blocks[MOST_BLOCKS];
    void *contexts[MOST_BLOCKS];
    size_t block_count;
    struct qs_buffer joined; /* holds them if the carry did not fit before the chunk */
};

/* What is known of a run of whole lines. */
struct lines {
    size_t size, line_ends;
    unsigned survey;
};

struct cutter {
    const struct pipeline *pipeline;
    const char *file;
    struct qs_buffer carry; /* the lines that are held back, and then the start of a line */
    struct lines held;
    size_t declined; /* how much the command held back when it was last asked */
    bool in_oversized_record;
    char line_start[LONGEST_SIGNATURE]; /* of the line that the last chunk ended in */
    size_t line_start_size;

    /* As of the start of the carry. */
    size_t line;
    uint64_t offset;
    struct qs_span byte_order_mark;
    void *context;
};

void cutter_init(struct cutter *cutter, const struct pipeline *pipeline, const char *file);
void cutter_free(struct cutter *cutter);

void scan_chunk(const struct pipeline *pipeline, struct cut *cut);
void cut_chunk(struct cutter *cutter, struct cut *cut, struct result *result);
void process_blocks(const struct pipeline *pipeline, const struct cut *cut, void *worker,
                    struct result *result);

void cut_free(struct cut *cut);

#endif
