#include "pipeline/replacement.h"

#include "pipeline/permissions.h"
#include "pipeline/temporary.h"
#include "pipeline/write.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/vfs.h>
#endif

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

/* Copies the start that has not changed, and looks for a NUL in all of the file: an image or an archive may
 * hold a URL, but it also holds the lengths of its parts. */
static void read_original(struct replacement *replacement, const struct reader *original)
{
    const bool refuses_nul = original->pipeline->framing == FRAMING_LINES;
    char buffer[64 << 10];
    for (off_t done = 0; (refuses_nul || done < replacement->unchanged) && !replacement->problem.kind;) {
        const ssize_t size = pread(original->descriptor, buffer, sizeof buffer, done);
        const off_t left = done < replacement->unchanged ? replacement->unchanged - done : 0;
        if (size == 0 && left == 0)
            return;
        if (size == 0) {
            give_up(replacement, PROBLEM_CHANGED, 0);
        } else if (size < 0) {
            if (errno != EINTR)
                give_up(replacement, PROBLEM_CANNOT_READ, errno);
        } else if (refuses_nul && memchr(buffer, '\0', (size_t)size)) {
            give_up(replacement, PROBLEM_BINARY, 0);
        } else {
            check(replacement, write_all(replacement->descriptor,
                                         (struct qs_span){buffer, (size_t)(left < size ? left : size)}));
            done += size;
        }
    }
}

/* Its later lines would go to the old file. Linux refuses a read lease on such a file, but so do network file
 * systems on almost any. */
static bool is_open_for_writing(int descriptor)
{
#ifdef __linux__
    static const uint32_t network_types[] = {0x6969 /* NFS */, 0xFF534D42 /* CIFS */, 0xFE534D42 /* SMB2 */};
    /* If the lease is broken in the moment that it is held, the signal must be a harmless one. */
    if (fcntl(descriptor, F_SETSIG, SIGURG) != 0)
        return false;
    if (fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0) {
        (void)fcntl(descriptor, F_SETLEASE, F_UNLCK);
        return false;
    }
    struct statfs system;
    bool is_open = errno == EAGAIN && fstatfs(descriptor, &system) == 0;
    for (size_t i = 0; is_open && i < sizeof network_types / sizeof *network_types; i++)
        is_open = (uint32_t)system.f_type != network_types[i];
    return is_open;
#else
    (void)descriptor;
    return false;
#endif
}

static void begin(struct replacement *replacement, const struct reader *original)
{
    if (original->status.st_nlink > 1)
        give_up(replacement, PROBLEM_HARD_LINKS, 0);
    if (is_open_for_writing(original->descriptor))
        give_up(replacement, PROBLEM_OPEN_FOR_WRITING, 0);
    if (replacement->problem.kind)
        return;
    replacement->target = realpath(original->file, NULL);
    replacement->descriptor = replacement->target ? create_temporary_beside(replacement->target) : -1;
    replacement->is_open = replacement->descriptor >= 0;
    if (replacement->is_open)
        read_original(replacement, original);
    else
        check(replacement, errno);
}

void replacement_add(struct replacement *replacement, const struct reader *original,
                     const struct result *result)
{
    if (result->diagnostics.refusals > result->diagnostics.doubts)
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
    if (is_open_for_writing(original->descriptor))
        give_up(replacement, PROBLEM_OPEN_FOR_WRITING, 0);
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
