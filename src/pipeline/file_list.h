/* The files that a run reads, in order: its operands, and what lies under those that are directories. */
#ifndef QS_FILE_LIST_H
#define QS_FILE_LIST_H

#include "pipeline/pipeline.h"

struct listed_file {
    const char *name; /* NULL for stdin */
    bool was_found;   /* under a directory; the list then owns the name */
    int error;        /* the errno if it could not be examined */
};

struct file_list {
    struct listed_file *files;
    size_t count;
    struct qs_buffer storage;
};

/* In place, a file is listed once, however often it is named. */
struct file_list list_files(const struct pipeline *pipeline);
void free_file_list(struct file_list *list);

#endif
