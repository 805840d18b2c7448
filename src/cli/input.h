/* Standard input, a block at a time. */
#ifndef QS_INPUT_H
#define QS_INPUT_H

#include "codec/base/buffer.h"

struct input {
    struct qs_buffer buffer;
    size_t used;
    size_t total; /* bytes read, counted only until the input is known to be long */
    bool ended;
};

/* Reads the first block. Text has its byte order mark skipped, or refused if it is UTF-16. */
void input_open(struct input *input, bool is_text);
void input_close(struct input *input);

/* What has been read and not used. It is padded, a NUL follows it, and it moves when more is read. */
static inline struct qs_span input_pending(const struct input *input)
{
    return (struct qs_span){input->buffer.data + input->used, input->buffer.size - input->used};
}

/* Writes the output so far, then waits for more input or its end. */
void input_read(struct input *input);

/* The same, for a caller that goes over all that is pending after each call. The more that is, the
 * more this tries to read, so that the total work stays in step with the input. */
void input_read_plenty(struct input *input);

#endif
