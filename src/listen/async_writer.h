/* Writes to stdout or stderr without holding up the event loop.
 *
 * Other programs share these descriptors, so O_NONBLOCK is not ours to set. A file is written at
 * once. A pipe, a socket or a terminal can wait for ever, and is written by one of libuv's threads. */
#ifndef QS_ASYNC_WRITER_H
#define QS_ASYNC_WRITER_H

#include "codec/base/buffer.h"

#include <uv.h>

struct async_writer;

/* Writes all of `text`, waiting if need be, on any thread. Returns 0 or an errno. */
typedef int text_writer(int descriptor, struct qs_span text);

typedef void async_writer_handler(struct async_writer *async_writer, size_t size, int error);

struct async_writer {
    uv_loop_t *loop;
    int descriptor;
    text_writer *write_all;
    async_writer_handler *on_written; /* or NULL */
    bool may_block;

    bool is_busy; /* while it is, what follows belongs to the thread */
    uv_work_t work;
    struct qs_buffer batch;
    int error;
};

void async_writer_init(struct async_writer *async_writer, uv_loop_t *loop, int descriptor,
                       text_writer *write_all, async_writer_handler *on_written);

/* These two need an async_writer that is not busy. */
void async_writer_free(struct async_writer *async_writer);

/* Takes all of `text`, and leaves it empty. The handler may be called before this returns. */
void async_writer_write(struct async_writer *async_writer, struct qs_buffer *text);

#endif
