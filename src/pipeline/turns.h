/* Lets threads through a section one at a time, in the order of their numbers, which count from 0. */
#ifndef QS_TURNS_H
#define QS_TURNS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct turns {
    atomic_size_t current;
    pthread_mutex_t lock;
    struct sleeper *_Atomic sleepers; /* in the order of their numbers */
};

void turns_init(struct turns *turns);
void turns_destroy(struct turns *turns);

void wait_for_turn(struct turns *turns, size_t number);
void end_turn(struct turns *turns);

/* Whether a thread has waited so long that it sleeps. One more would then only wait too. */
static inline bool is_congested(const struct turns *turns)
{
    return turns->sleepers != NULL;
}

#endif
