/* Lets threads through a section one at a time, in the order of their numbers, which count from 0. */
#ifndef QS_TURNS_H
#define QS_TURNS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

struct turns {
    atomic_size_t current;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

void turns_init(struct turns *turns);
void turns_destroy(struct turns *turns);

void wait_for_turn(struct turns *turns, size_t number);
void end_turn(struct turns *turns);

#endif
