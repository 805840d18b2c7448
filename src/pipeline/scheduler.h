/* Runs the jobs of all inputs on as many threads as they keep busy.
 *
 * Every thread does the same: it takes a job, reads, processes, and writes whatever is then ready. So one
 * thread needs no other code, and a small input starts none. */
#ifndef QS_SCHEDULER_H
#define QS_SCHEDULER_H

#include "pipeline/sink.h"

/* Takes over `worker`, and returns one into which that and those of the other threads have been merged. */
void *process_files(const struct pipeline *pipeline, const struct file_list *list, void *worker,
                    struct sink *sink);

#endif
