#include "pipeline/pipeline.h"

#include "pipeline/scheduler.h"
#include "pipeline/stop.h"
#include "pipeline/worker.h"

#include <limits.h>
#include <stdlib.h>

static void process_operands(const struct pipeline *pipeline, void *worker, struct sink *sink)
{
    void *context = allocate(pipeline, pipeline->command->context_size);
    struct result result = empty_result(pipeline);
    for (size_t i = 0; i < pipeline->operand_count && !result.has_answer; i++) {
        struct block block = {
            .kind = BLOCK_OPERAND,
            .text = qs_assume_padded(pipeline->operands[i]),
            .byte_order_mark = QS_LITERAL(""),
            .first_line = i + 1,
            .context = context,
            .survey = UINT_MAX,
            .is_last = true,
        };
        pipeline->command->process(worker, &block, &result);
        if (sink->follower)
            sink_follow(sink, &block, &result);
        if (sink->follower || (result.output.size >= pipeline->block_size && !result.has_answer) ||
            result.output.failed)
            sink_write(sink, NULL, &result);
    }
    sink_write(sink, NULL, &result);
    free_result(&result);
    free(context);
}

/* Returns the worker into which all have been merged. */
static void *read_files(const struct pipeline *pipeline, void *worker, struct sink *sink)
{
    const enum early_end early_end = pipeline->command->early_end;
    struct file_list list = list_files(pipeline);
    if (early_end != READS_ALL)
        allow_stop(early_end == ENDS_ON_INTERRUPT);
    worker = process_files(pipeline, &list, worker, sink);
    if (early_end != READS_ALL)
        sink->totals.was_interrupted = forbid_stop();
    free_file_list(&list);
    return worker;
}

static void finish(const struct pipeline *pipeline, void *worker, struct sink *sink)
{
    struct result result = empty_result(pipeline);
    for (bool has_more = pipeline->command->finish; has_more;) {
        has_more = pipeline->command->finish(worker, &result);
        sink_write(sink, NULL, &result);
    }
    free_result(&result);
}

struct totals run_pipeline(const struct pipeline *pipeline)
{
    struct sink sink;
    void *worker = start_worker(pipeline);
    sink_open(&sink, pipeline);
    if (pipeline->operands_are_files)
        worker = read_files(pipeline, worker, &sink);
    else
        process_operands(pipeline, worker, &sink);
    finish(pipeline, worker, &sink);
    sink_close(&sink);
    stop_worker(pipeline, worker);
    return sink.totals;
}
