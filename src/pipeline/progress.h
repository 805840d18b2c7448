/* Tells the reporter how far a long run has come, a few times a second. */
#ifndef QS_PROGRESS_H
#define QS_PROGRESS_H

#include "pipeline/reader.h"

struct progress_meter {
    const struct pipeline *pipeline;
    const struct file_list *list;
    uint64_t due;        /* the time of the next report */
    uint64_t bytes_done; /* of earlier files */
    struct progress progress;
};

struct progress_meter start_progress(const struct pipeline *pipeline, const struct file_list *list);

/* The input has been dealt with up to `position`, which counts packed bytes if it is compressed. */
void track_progress(struct progress_meter *meter, const struct reader *reader, off_t position);

#endif
