/* Elapsed time. */
#ifndef QS_CLOCK_H
#define QS_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Since some fixed moment. A signal handler may call it. */
static inline uint64_t milliseconds_now(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
