/* Timers that start, restart and stop in constant time, however many there are.
 *
 * Timers of one duration share a list, and join it at the end, so it is in order of expiry. A
 * priority queue orders the few lists. There is no clock here: `now` is passed in. */
#ifndef QS_TIMERS_H
#define QS_TIMERS_H

#include "listen/list.h"

#include <stdint.h>

#define NEVER UINT64_MAX

enum { MAX_TIMER_LISTS = 8 };

struct timer {
    struct link link;
    struct timer_list *list; /* NULL unless it is running */
    uint64_t expiry;
};

/* The timer has stopped by then. This may start or stop any timer, or free its own. */
typedef void timer_handler(struct timer *timer);

struct timer_list {
    struct timer_queue *queue;
    struct link timers;
    uint64_t duration;
    timer_handler *on_expiry;
    uint64_t due; /* no later than its first expiry; NEVER while it is out of the queue */
};

/* All zeros is an empty queue. It serves up to MAX_TIMER_LISTS. */
struct timer_queue {
    struct timer_list *heap[MAX_TIMER_LISTS];
    size_t count;
};

/* With a duration of 0, the list's timers never run. */
void timer_list_init(struct timer_list *list, struct timer_queue *queue, uint64_t duration,
                     timer_handler *on_expiry);

void timer_init(struct timer *timer);
void timer_stop(struct timer *timer);

/* Has the timer run in `list`, or in none if that is NULL. If it already does, it keeps its expiry.
 * `now` never goes back. */
void timer_run(struct timer *timer, struct timer_list *list, uint64_t now);

/* When to call timers_expire next, or NEVER. It may be early, but is not late. */
uint64_t timers_due(const struct timer_queue *queue);

/* Handles each timer whose expiry is not after `now`, earliest first. */
void timers_expire(struct timer_queue *queue, uint64_t now);

#endif
