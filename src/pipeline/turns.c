#include "pipeline/turns.h"

/* A turn mostly comes sooner than a thread could sleep and wake. This is some microseconds. */
enum { SPINS = 20000 };

void turns_init(struct turns *turns)
{
    atomic_init(&turns->current, 0);
    pthread_mutex_init(&turns->lock, NULL);
    pthread_cond_init(&turns->changed, NULL);
}

void turns_destroy(struct turns *turns)
{
    pthread_mutex_destroy(&turns->lock);
    pthread_cond_destroy(&turns->changed);
}

void wait_for_turn(struct turns *turns, size_t number)
{
    for (int i = 0; i < SPINS; i++)
        if (turns->current == number)
            return;
    pthread_mutex_lock(&turns->lock);
    while (turns->current != number)
        pthread_cond_wait(&turns->changed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

void end_turn(struct turns *turns)
{
    pthread_mutex_lock(&turns->lock);
    turns->current++;
    pthread_cond_broadcast(&turns->changed);
    pthread_mutex_unlock(&turns->lock);
}
