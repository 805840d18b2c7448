#include "listen/async_writer.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEPT = 1 << 20 };

static bool may_block(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) != 0 || S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) ||
           isatty(descriptor);
}

void async_writer_init(struct async_writer *async_writer, uv_loop_t *loop, int descriptor,
                       text_writer *write_all, async_writer_handler *on_written)
{
    *async_writer = (struct async_writer){
        .loop = loop,
        .descriptor = descriptor,
        .write_all = write_all,
        .on_written = on_written,
        .may_block = may_block(descriptor),
        .work.data = async_writer,
    };
}

void async_writer_free(struct async_writer *async_writer)
{
    qs_buffer_free(&async_writer->batch);
}

static void write_batch(uv_work_t *work)
{
    struct async_writer *async_writer = work->data;
    async_writer->error =
        async_writer->write_all(async_writer->descriptor, qs_contents(&async_writer->batch));
}

static void after_batch(uv_work_t *work, int cancelled)
{
    (void)cancelled;
    struct async_writer *async_writer = work->data;
    size_t size = async_writer->batch.size;
    async_writer->batch.size = 0;
    if (async_writer->batch.capacity > MAX_KEPT)
        qs_buffer_free(&async_writer->batch);
    async_writer->is_busy = false;
    if (async_writer->on_written)
        async_writer->on_written(async_writer, size, async_writer->error);
}

void async_writer_write(struct async_writer *async_writer, struct qs_buffer *text)
{
    struct qs_buffer spare = async_writer->batch;
    async_writer->batch = *text;
    *text = spare;
    async_writer->is_busy = true;
    if (async_writer->may_block &&
        uv_queue_work(async_writer->loop, &async_writer->work, write_batch, after_batch) == 0)
        return;
    write_batch(&async_writer->work);
    after_batch(&async_writer->work, 0);
}
