#include "pipeline/progress.h"

#include "pipeline/clock.h"

#include <unistd.h>

enum { FIRST_REPORT = 1000, BETWEEN_REPORTS = 200 }; /* milliseconds */

struct progress_meter start_progress(const struct pipeline *pipeline, const struct file_list *list)
{
    return (struct progress_meter){pipeline, list,
                                   pipeline->shows_progress ? milliseconds_now() + FIRST_REPORT : 0,
                                   .progress = {.file_count = list->count}};
}

/* 0 for what is not a regular file. */
static uint64_t size_of(const struct listed_file *file)
{
    struct stat status;
    const int result = file->name ? stat(file->name, &status) : fstat(STDIN_FILENO, &status);
    return result == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

/* Sizes are looked up only now, so that a short run does not pay for them. */
void track_progress(struct progress_meter *meter, const struct reader *reader, off_t position)
{
    if (!meter->pipeline->shows_progress || !S_ISREG(reader->status.st_mode) ||
        milliseconds_now() < meter->due)
        return;
    struct progress *progress = &meter->progress;
    const struct listed_file *files = meter->list->files;
    if (progress->size == 0)
        for (size_t i = 0; i < progress->file_count; i++)
            progress->size += size_of(&files[i]);
    while (files + progress->files_done < reader->listed)
        meter->bytes_done += size_of(&files[progress->files_done++]);
    progress->done = meter->bytes_done + (uint64_t)position;
    if (progress->size < progress->done)
        progress->size = progress->done;
    if (progress->size > 0)
        meter->pipeline->reporter->show_progress(progress);
    meter->due = milliseconds_now() + BETWEEN_REPORTS;
}
