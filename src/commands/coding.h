/* What escape and unescape share, and stringify in part. The two convert records one by one if they have to
 * look at them, and else convert their input as a stream, which is faster and has no limit on a line. */
#ifndef QS_CODING_H
#define QS_CODING_H

#include "cli/arguments.h"
#include "pipeline/command.h"

/* The first member of a command's config. */
struct coding {
    const struct qs_kernels *kernels;
    char line_end;
    bool is_whole;
    bool is_text; /* CRLF ends a line too */
};

struct coding coding_of(const struct arguments *arguments);

/* Notes an input whose lines seem to end in CR, since it would be read as one long record. */
void note_lone_cr(const struct block *block, struct result *result);

/* Goes through the records of a block. */
struct record_cursor {
    const struct coding *coding;
    struct qs_span rest;
    bool is_one_record;
};

/* A block that is over the limit has none. */
struct record_cursor records_of(const struct coding *coding, const struct block *block,
                                struct result *result);
bool next_record(struct record_cursor *cursor, struct qs_span *record);

/* Takes some whole lines, to be tried as one text. What it leaves at last is for next_record. */
bool next_group(struct record_cursor *cursor, struct record_cursor *group);

/* Gives `command` all that a stream needs but its `process`, which calls the next two. */
void make_streaming(struct command *command);

/* The block's text with each line end as one byte. It cuts no %HH in two, and no hex digit follows it. */
struct qs_span stream_text(const struct coding *coding, const struct block *block, struct qs_buffer *scratch,
                           struct result *result);

/* Ends the last line of an input, if it has no end. */
void end_stream_text(const struct coding *coding, const struct block *block, struct result *result);

#endif
