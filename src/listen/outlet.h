/* Writes to stdout or stderr without holding up the event loop.
 *
 * Other programs share these descriptors, so O_NONBLOCK is not ours to set. A file is written at
 * once. A pipe, a socket or a terminal can wait for ever, and is written by one of libuv's threads. */
#ifndef QS_OUTLET_H
#define QS_OUTLET_H

#include "codec/base/buffer.h"

#include <uv.h>

struct outlet;

/* Writes all of `text`, waiting if need be, on any thread. Returns 0 or an errno. */
typedef int text_writer(int descriptor, struct qs_span text);

typedef void outlet_handler(struct outlet *outlet, size_t size, int error);

struct outlet {
    uv_loop_t *loop;
    int descriptor;
    text_writer *write_all;
    outlet_handler *on_written; /* or NULL */
    bool may_block;

    bool is_busy; /* while it is, what follows belongs to the thread */
    uv_work_t work;
    struct qs_buffer batch;
    int error;
};

void outlet_init(struct outlet *outlet, uv_loop_t *loop, int descriptor, text_writer *write_all,
                 outlet_handler *on_written);

/* These two need an outlet that is not busy. */
void outlet_free(struct outlet *outlet);

/* Takes all of `text`, and leaves it empty. The handler may be called before this returns. */
void outlet_write(struct outlet *outlet, struct qs_buffer *text);

#endif
