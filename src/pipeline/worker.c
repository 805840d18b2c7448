#include "pipeline/worker.h"

#include <stdlib.h>

/* Workers lie this far apart, so that two threads never write to one cache line. */
enum { ALIGNMENT = 64 };

void fail_for_memory(const struct pipeline *pipeline)
{
    pipeline->reporter->report_problem(NULL, (struct problem){.kind = PROBLEM_NO_MEMORY});
    abort();
}

void *allocate(const struct pipeline *pipeline, size_t size)
{
    size = (size / ALIGNMENT + 1) * ALIGNMENT;
    void *memory = aligned_alloc(ALIGNMENT, size);
    if (!memory)
        fail_for_memory(pipeline);
    return memset(memory, 0, size);
}

void *start_worker(const struct pipeline *pipeline)
{
    const struct command *command = pipeline->command;
    void *worker = allocate(pipeline, command->worker_size);
    command->start(worker, command->config);
    return worker;
}

void stop_worker(const struct pipeline *pipeline, void *worker)
{
    pipeline->command->stop(worker);
    free(worker);
}

void merge_worker(const struct pipeline *pipeline, void *worker, void *other)
{
    if (pipeline->command->merge)
        pipeline->command->merge(worker, other);
    stop_worker(pipeline, other);
}

struct result empty_result(const struct pipeline *pipeline)
{
    return (struct result){.diagnostics = {
                               .kernels = pipeline->framing == FRAMING_WHOLE ? NULL : pipeline->kernels,
                               .line_end = record_end(pipeline),
                           }};
}

void clear_result(struct result *result)
{
    result->output.size = 0;
    result->headings = (struct headings){0};
    result->changes = 0;
    result->has_answer = false;
    clear_diagnostics(&result->diagnostics);
}

void free_result(struct result *result)
{
    clear_result(result);
    qs_buffer_free(&result->output);
    qs_buffer_free(&result->diagnostics.entries);
}
