/* Makes and ends what a command works with. Where memory runs out, these end the run. */
#ifndef QS_WORKER_H
#define QS_WORKER_H

#include "pipeline/pipeline.h"

_Noreturn void fail_for_memory(const struct pipeline *pipeline);

/* Zeroed. `size` may be 0. */
void *allocate(const struct pipeline *pipeline, size_t size);

void *start_worker(const struct pipeline *pipeline);
void stop_worker(const struct pipeline *pipeline, void *worker);

/* Stops `other`. */
void merge_worker(const struct pipeline *pipeline, void *worker, void *other);

struct result empty_result(const struct pipeline *pipeline);
void clear_result(struct result *result);
void free_result(struct result *result);

#endif
