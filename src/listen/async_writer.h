/* Writes to stdout or stderr without blocking the event loop.
 *
 * Other programs share these descriptors, so O_NONBLOCK must not be set on them. A file is written
 * directly, and so is as much as a pipe or socket takes without waiting. A thread writes the rest. If
 * no thread can start, a timer polls the descriptor instead. */
#ifndef QS_ASYNC_WRITER_H
#define QS_ASYNC_WRITER_H

#include "codec/base/buffer.h"

#include <uv.h>

struct async_writer;

/* Writes all of `text`, waiting if need be, on any thread. Returns 0 or an errno. */
typedef int text_writer(int descriptor, struct qs_span text);

typedef void write_handler(struct async_writer *writer, size_t size, int error);

struct async_writer {
    uv_loop_t *loop;
    int descriptor;
    text_writer *write_all;
    write_handler *on_written; /* or NULL */
    bool may_block;

    bool has_thread; /* it starts when it is first needed */
    uv_thread_t thread;
    uv_sem_t thread_start;
    uv_async_t thread_done;
    uv_timer_t poll_timer;

    bool is_busy; /* while it is, the fields below may belong to the thread */
    struct qs_buffer batch;
    struct qs_span unwritten; /* the end of `batch` */
    int error;
};

/* Returns 0 or a libuv error. */
int async_writer_init(struct async_writer *writer, uv_loop_t *loop, int descriptor, text_writer *write_all,
                      write_handler *on_written);

/* Takes all of `text`, and leaves it empty. The writer must not be busy. The handler may be called
 * before this returns. */
void async_writer_write(struct async_writer *writer, struct qs_buffer *text);

/* The writer must not be busy. The caller then closes the loop's handles. */
void async_writer_free(struct async_writer *writer);

#endif
