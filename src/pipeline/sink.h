/* Takes results in order. Their output goes to stdout or replaces a file, and their messages to the reporter.
 */
#ifndef QS_SINK_H
#define QS_SINK_H

#include "pipeline/replacement.h"

struct sink {
    const struct pipeline *pipeline;
    void *follower;           /* the worker of the command's `follow` */
    struct qs_span separator; /* empty once there has been output */
    size_t heading;           /* the last that was written for this input */
    struct qs_buffer notes_given;
    size_t refusals;
    struct totals totals;
    bool has_answer; /* the rest of the input, or of the run, is dropped */
    struct qs_buffer filtered;
    struct replacement replacement;
};

/* Writes the command's header. */
void sink_open(struct sink *sink, const struct pipeline *pipeline);
void sink_close(struct sink *sink);

/* Lets a command that has `follow` complete a result. It writes all but the last part of that. */
void sink_follow(struct sink *sink, const struct block *block, struct result *result);

/* Writes a result and clears it. `reader` is that of its input, or NULL if it has none. */
void sink_write(struct sink *sink, const struct reader *reader, struct result *result);

/* Follows the last result of an input. */
void sink_end_input(struct sink *sink, const struct reader *reader, struct problem problem);

#endif
