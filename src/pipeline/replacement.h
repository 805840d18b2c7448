/* Replaces a file with its result, so that whatever happens, it is either the old file or the new, whole.
 *
 * The result goes to a temporary file beside it, which is synced and then renamed. That file is made only
 * when a block changes, so a file that needs no change is only read. */
#ifndef QS_REPLACEMENT_H
#define QS_REPLACEMENT_H

#include "pipeline/reader.h"

/* It starts as zeros, and replacement_end leaves it so. */
struct replacement {
    off_t unchanged; /* the size of the results before the first change */
    char *target;    /* the file's path without symbolic links, once there is a change */
    size_t changes;
    bool is_open;
    int descriptor;
    struct problem problem;
};

void replacement_add(struct replacement *replacement, const struct reader *original,
                     const struct result *result);

/* Replaces the file, unless there was a problem with reading it, or is another. Returns the problem. */
struct problem replacement_end(struct replacement *replacement, const struct reader *original,
                               struct problem reading);

#endif
