#include "listen/outlet.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MOST_KEPT = 1 << 20 };

static bool may_block(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) != 0 || S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) ||
           isatty(descriptor);
}

void outlet_init(struct outlet *outlet, uv_loop_t *loop, int descriptor, text_writer *write_all,
                 outlet_handler *on_written)
{
    *outlet = (struct outlet){
        .loop = loop,
        .descriptor = descriptor,
        .write_all = write_all,
        .on_written = on_written,
        .may_block = may_block(descriptor),
        .work.data = outlet,
    };
}

void outlet_free(struct outlet *outlet)
{
    qs_buffer_free(&outlet->batch);
}

static void write_batch(uv_work_t *work)
{
    struct outlet *outlet = work->data;
    outlet->error = outlet->write_all(outlet->descriptor, qs_contents(&outlet->batch));
}

static void after_batch(uv_work_t *work, int cancelled)
{
    (void)cancelled;
    struct outlet *outlet = work->data;
    size_t size = outlet->batch.size;
    outlet->batch.size = 0;
    if (outlet->batch.capacity > MOST_KEPT)
        qs_buffer_free(&outlet->batch);
    outlet->is_busy = false;
    if (outlet->on_written)
        outlet->on_written(outlet, size, outlet->error);
}

void outlet_write(struct outlet *outlet, struct qs_buffer *text)
{
    struct qs_buffer spare = outlet->batch;
    outlet->batch = *text;
    *text = spare;
    outlet->is_busy = true;
    if (outlet->may_block && uv_queue_work(outlet->loop, &outlet->work, write_batch, after_batch) == 0)
        return;
    write_batch(&outlet->work);
    after_batch(&outlet->work, 0);
}
