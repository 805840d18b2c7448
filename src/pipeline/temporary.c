#include "pipeline/temporary.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef SIGRTMAX
#define LAST_SIGNAL SIGRTMAX
#else
#define LAST_SIGNAL (NSIG - 1)
#endif

/* A signal handler can run on any thread and cannot take a mutex, so a spin lock guards these. A thread
 * blocks signals while it holds that, so that it never waits for itself. */
static atomic_flag is_locked = ATOMIC_FLAG_INIT;
static char name[PATH_MAX];
static bool exists;

static sigset_t lock(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&is_locked))
        continue;
    return before;
}

static void unlock(const sigset_t *before)
{
    atomic_flag_clear(&is_locked);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* It keeps the lock, so that no other thread makes a new file in the moment that is left. */
static void remove_for_good(void)
{
    lock();
    if (exists)
        (void)unlink(name);
}

static void end_by_signal(int number)
{
    remove_for_good();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

static bool is_fatal(int number)
{
    static const int harmless[] = {
        SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifndef __linux__
        SIGIO,
#endif
#ifdef SIGINFO
        SIGINFO,
#endif
    };
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (number == harmless[i])
            return false;
    return true;
}

/* A signal that is ignored, as under nohup, stays so. */
static void arrange_removal(void)
{
    static bool is_arranged;
    if (is_arranged)
        return;
    is_arranged = true;
    (void)atexit(remove_for_good);
    for (int number = 1; number <= LAST_SIGNAL; number++) {
        struct sigaction action;
        if (is_fatal(number) && sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = end_by_signal;
            sigaction(number, &action, NULL);
        }
    }
}

int create_temporary_beside(const char *path)
{
    arrange_removal();
    sigset_t signals = lock();
    int directory_size = (int)(strrchr(path, '/') - path);
    int descriptor = -1;
    if (snprintf(name, sizeof name, "%.*s/.qs-XXXXXX", directory_size, path) < (int)sizeof name)
        descriptor = mkstemp(name);
    else
        errno = ENAMETOOLONG;
    exists = descriptor >= 0;
    unlock(&signals);
    return descriptor;
}

int rename_temporary(const char *path)
{
    sigset_t signals = lock();
    int error = rename(name, path) == 0 ? 0 : errno;
    exists = error != 0;
    unlock(&signals);
    return error;
}

void remove_temporary(void)
{
    sigset_t signals = lock();
    if (exists)
        (void)unlink(name);
    exists = false;
    unlock(&signals);
}
