#include "pipeline/replacement.h"

#include "pipeline/permissions.h"
#include "pipeline/temporary.h"
#include "pipeline/write.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

/* The first problem is the one that is reported. */
static void give_up(struct replacement *replacement, enum problem_kind kind, int error)
{
    if (!replacement->problem.kind)
        replacement->problem = (struct problem){kind, .error = error};
}

static void check(struct replacement *replacement, int error)
{
    if (error)
        give_up(replacement, PROBLEM_CANNOT_REPLACE, error);
}

static void copy_unchanged_start(struct replacement *replacement, const struct reader *original)
{
    char buffer[64 << 10];
    for (off_t done = 0; done < replacement->unchanged && !replacement->problem.kind;) {
        off_t left = replacement->unchanged - done;
        ssize_t size = pread(original->descriptor, buffer,
                             left < (off_t)sizeof buffer ? (size_t)left : sizeof buffer, done);
        if (size > 0) {
            check(replacement, write_all(replacement->descriptor, (struct qs_span){buffer, (size_t)size}));
            done += size;
        } else if (size == 0) {
            give_up(replacement, PROBLEM_CHANGED, 0);
        } else if (errno != EINTR) {
            give_up(replacement, PROBLEM_CANNOT_READ, errno);
        }
    }
}

/* An image or an archive may hold a URL, but it also holds the lengths of its parts. */
static bool seems_binary(const struct reader *original)
{
    char start[8 << 10];
    ssize_t size = pread(original->descriptor, start, sizeof start, 0);
    return original->pipeline->framing == FRAMING_LINES && size > 0 && memchr(start, '\0', (size_t)size);
}

static void begin(struct replacement *replacement, const struct reader *original)
{
    if (original->status.st_nlink > 1 || seems_binary(original)) {
        give_up(replacement, original->status.st_nlink > 1 ? PROBLEM_HARD_LINKS : PROBLEM_BINARY, 0);
        return;
    }
    replacement->target = realpath(original->file, NULL);
    replacement->descriptor = replacement->target ? create_temporary_beside(replacement->target) : -1;
    replacement->is_open = replacement->descriptor >= 0;
    if (replacement->is_open)
        copy_unchanged_start(replacement, original);
    else
        check(replacement, errno);
}

void replacement_add(struct replacement *replacement, const struct reader *original,
                     const struct result *result)
{
    if (result->diagnostics.refusals > 0)
        give_up(replacement, PROBLEM_HAS_REFUSALS, 0);
    replacement->changes += result->changes;
    if (result->changes > 0 && !replacement->is_open && !replacement->problem.kind)
        begin(replacement, original);
    if (replacement->problem.kind)
        return;
    if (replacement->is_open)
        check(replacement, write_all(replacement->descriptor, qs_contents(&result->output)));
    else
        replacement->unchanged += (off_t)result->output.size;
}

/* Any write, link or change of mode moves the status change time. The size catches a write within one tick.
 */
static bool is_as_it_was(const char *path, const struct stat *before)
{
    struct stat now;
    return lstat(path, &now) == 0 && now.st_dev == before->st_dev && now.st_ino == before->st_ino &&
           now.st_size == before->st_size && now.st_ctim.tv_sec == before->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == before->st_ctim.tv_nsec;
}

/* A rename is on the disk only when its directory is. One that may not be read cannot be synced, nor can any
 * on some file systems, and neither is an error. This cuts the target's path short. */
static void sync_directory(struct replacement *replacement)
{
    int directory = open(dirname(replacement->target), O_RDONLY | O_DIRECTORY);
    if ((directory < 0 || fsync(directory) != 0) && errno != EACCES && errno != EINVAL)
        give_up(replacement, PROBLEM_CANNOT_SYNC, errno);
    if (directory >= 0)
        (void)close(directory);
}

/* The sync can take long, so the last look at the original comes after it. */
static void finish(struct replacement *replacement, const struct reader *original)
{
    int descriptor = replacement->descriptor;
    if (!replacement->problem.kind)
        check(replacement, copy_permissions(original->descriptor, &original->status, descriptor));
    if (!replacement->problem.kind && fsync(descriptor) != 0)
        check(replacement, errno);
    if (close(descriptor) != 0)
        check(replacement, errno);
    if (!is_as_it_was(replacement->target, &original->status))
        give_up(replacement, PROBLEM_CHANGED, 0);
    if (!replacement->problem.kind)
        check(replacement, rename_temporary(replacement->target));
    remove_temporary();
    if (!replacement->problem.kind)
        sync_directory(replacement);
}

struct problem replacement_end(struct replacement *replacement, const struct reader *original,
                               struct problem reading)
{
    if (reading.kind == PROBLEM_SHRANK)
        reading.kind = PROBLEM_CHANGED;
    if (reading.kind)
        replacement->problem = reading;
    if (replacement->is_open)
        finish(replacement, original);
    struct problem problem = replacement->problem;
    free(replacement->target);
    *replacement = (struct replacement){0};
    return problem;
}
