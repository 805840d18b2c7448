#include "listen/async_writer.h"

#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MAX_KEPT_CAPACITY = 1 << 20, POLL_INTERVAL = 2 /* milliseconds */ };

static void finish_batch(struct async_writer *writer)
{
    size_t size = writer->batch.size;
    writer->batch.size = writer->unwritten.size = 0;
    if (writer->batch.capacity > MAX_KEPT_CAPACITY)
        qs_buffer_free(&writer->batch);
    writer->is_busy = false;
    if (writer->on_written)
        writer->on_written(writer, size, writer->error);
}

/* Saves two thread switches for each batch while the reader keeps up. Any error, such as a descriptor
 * that does not support the flag, is left to the blocking write that follows. */
static void write_without_waiting(struct async_writer *writer)
{
#ifdef RWF_NOWAIT
    size_t done = writer->batch.size - writer->unwritten.size;
    struct iovec text = {writer->batch.data + done, writer->unwritten.size};
    ssize_t written = pwritev2(writer->descriptor, &text, 1, -1, RWF_NOWAIT);
    if (written > 0)
        writer->unwritten = qs_skip(writer->unwritten, (size_t)written);
#else
    (void)writer;
#endif
}

/* A wakeup with nothing to write ends the thread. */
static void run_thread(void *data)
{
    struct async_writer *writer = data;
    for (;;) {
        uv_sem_wait(&writer->thread_start);
        if (writer->unwritten.size == 0)
            return;
        writer->error = writer->write_all(writer->descriptor, writer->unwritten);
        uv_async_send(&writer->thread_done);
    }
}

static void on_thread_done(uv_async_t *handle)
{
    finish_batch(handle->data);
}

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
static void on_poll_timer(uv_timer_t *timer)
{
    struct async_writer *writer = timer->data;
    struct pollfd descriptor = {.fd = writer->descriptor, .events = POLLOUT};
    while (writer->unwritten.size > 0 && !writer->error) {
        if (poll(&descriptor, 1, 0) != 1)
            return;
        struct qs_span piece = qs_first(writer->unwritten, qs_min(writer->unwritten.size, PIPE_BUF));
        writer->error = writer->write_all(writer->descriptor, piece);
        writer->unwritten = qs_skip(writer->unwritten, piece.size);
    }
    uv_timer_stop(timer);
    finish_batch(writer);
}

/* The thread is not one of libuv's pool, which aborts the program if it cannot start. */
static void write_in_background(struct async_writer *writer)
{
    if (!writer->has_thread)
        writer->has_thread = uv_thread_create(&writer->thread, run_thread, writer) == 0;
    if (writer->has_thread)
        uv_sem_post(&writer->thread_start);
    else
        uv_timer_start(&writer->poll_timer, on_poll_timer, POLL_INTERVAL, POLL_INTERVAL);
}

static bool may_block(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) != 0 || S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) ||
           isatty(descriptor);
}

int async_writer_init(struct async_writer *writer, uv_loop_t *loop, int descriptor, text_writer *write_all,
                      write_handler *on_written)
{
    *writer = (struct async_writer){
        .loop = loop,
        .descriptor = descriptor,
        .write_all = write_all,
        .on_written = on_written,
        .may_block = may_block(descriptor),
    };
    uv_timer_init(loop, &writer->poll_timer);
    int error = uv_async_init(loop, &writer->thread_done, on_thread_done);
    writer->poll_timer.data = writer->thread_done.data = writer;
    return error ? error : uv_sem_init(&writer->thread_start, 0);
}

void async_writer_write(struct async_writer *writer, struct qs_buffer *text)
{
    struct qs_buffer spare = writer->batch;
    writer->batch = *text;
    *text = spare;
    writer->unwritten = qs_contents(&writer->batch);
    writer->error = 0;
    writer->is_busy = true;
    if (!writer->may_block)
        writer->error = writer->write_all(writer->descriptor, writer->unwritten);
    else if (writer->unwritten.size > 0)
        write_without_waiting(writer);
    if (writer->may_block && writer->unwritten.size > 0)
        write_in_background(writer);
    else
        finish_batch(writer);
}

void async_writer_free(struct async_writer *writer)
{
    if (writer->has_thread) {
        uv_sem_post(&writer->thread_start);
        uv_thread_join(&writer->thread);
    }
    uv_sem_destroy(&writer->thread_start);
    qs_buffer_free(&writer->batch);
}
