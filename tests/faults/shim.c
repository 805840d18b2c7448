/* Linked into a copy of qs, to make the C library fail as the environment says.
 *
 *   FAULT_READ_SIZE=N    a read gives N bytes at most
 *   FAULT_WRITE_SIZE=N   a write takes N bytes at most
 *   FAULT_HICCUP=ERRNO   every other read, and every other write, fails with this
 *   FAULT_CLOSE=ERRNO    close fails with this
 *   FAULT_SYNC=ERRNO     and so on for fsync of a file,
 *   FAULT_DIR_SYNC=ERRNO fsync of a directory,
 *   FAULT_RENAME=ERRNO   rename,
 *   FAULT_THREAD=ERRNO   and pthread_create
 *   FAULT_BAD_READ=N     the Nth read fails with EIO
 *   FAULT_BAD_WRITE=N    the Nth write fails with ENOSPC
 *   FAULT_STOP=N         the process stops itself before its Nth write, so that a test can act at that point
 *   FAULT_TICK=N         the clock goes on by N seconds each time that it is read
 *   FAULT_ROOT=FOLDER    fopen finds /proc and /sys under this
 *   FAULT_ALLOCATION=N   the Nth allocation fails; if there are fewer, the exit status is 99 */
#include "support/wrap.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_NO_SUCH_ALLOCATION = 99 };

static atomic_size_t allocations;

/* 0 if it is not set. */
static size_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : 0;
}

static size_t at_most(const char *name, size_t size)
{
    size_t most = setting(name);
    return most > 0 && most < size ? most : size;
}

static bool fails_with(size_t error)
{
    if (error > 0)
        errno = (int)error;
    return error > 0;
}

WRAP(ssize_t, read, (int descriptor, void *at, size_t size))
{
    static atomic_size_t calls;
    size_t call = ++calls;
    if ((call % 2 == 1 && fails_with(setting("FAULT_HICCUP"))) ||
        (call == setting("FAULT_BAD_READ") && fails_with(EIO)))
        return -1;
    return __real_read(descriptor, at, at_most("FAULT_READ_SIZE", size));
}

WRAP(ssize_t, write, (int descriptor, const void *at, size_t size))
{
    static atomic_size_t calls;
    size_t call = ++calls;
    if (call == setting("FAULT_STOP"))
        (void)raise(SIGSTOP);
    if ((call % 2 == 1 && fails_with(setting("FAULT_HICCUP"))) ||
        (call == setting("FAULT_BAD_WRITE") && fails_with(ENOSPC)))
        return -1;
    return __real_write(descriptor, at, at_most("FAULT_WRITE_SIZE", size));
}

WRAP(int, close, (int descriptor))
{
    return fails_with(setting("FAULT_CLOSE")) ? -1 : __real_close(descriptor);
}

WRAP(int, fsync, (int descriptor))
{
    struct stat status;
    bool is_directory = fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
    return fails_with(setting(is_directory ? "FAULT_DIR_SYNC" : "FAULT_SYNC")) ? -1
                                                                               : __real_fsync(descriptor);
}

WRAP(int, rename, (const char *from, const char *to))
{
    return fails_with(setting("FAULT_RENAME")) ? -1 : __real_rename(from, to);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument))
{
    int error = (int)setting("FAULT_THREAD");
    return error ? error : __real_pthread_create(thread, attributes, run, argument);
}

WRAP(int, clock_gettime, (clockid_t clock, struct timespec *now))
{
    static atomic_size_t calls;
    if (setting("FAULT_TICK") == 0)
        return __real_clock_gettime(clock, now);
    *now = (struct timespec){.tv_sec = (time_t)(++calls * setting("FAULT_TICK"))};
    return 0;
}

WRAP(FILE *, fopen, (const char *name, const char *mode))
{
    const char *root = getenv("FAULT_ROOT");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s", root ? root : "", name);
    return __real_fopen(path, mode);
}

static bool allocation_fails(void)
{
    return ++allocations == setting("FAULT_ALLOCATION") && fails_with(ENOMEM);
}

WRAP(void *, malloc, (size_t size))
{
    return allocation_fails() ? NULL : __real_malloc(size);
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return allocation_fails() ? NULL : __real_calloc(count, size);
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size))
{
    return allocation_fails() ? NULL : __real_aligned_alloc(alignment, size);
}

WRAP(void *, realloc, (void *data, size_t size))
{
    return allocation_fails() ? NULL : __real_realloc(data, size);
}

__attribute__((destructor)) static void report_unmet_fault(void)
{
    if (allocations < setting("FAULT_ALLOCATION"))
        _exit(EXIT_NO_SUCH_ALLOCATION);
}
