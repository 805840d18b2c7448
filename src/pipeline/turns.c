#include "pipeline/turns.h"

/* A turn mostly comes sooner than a thread could sleep and wake. This is some microseconds. */
enum { SPINS = 20000 };

/* Each has its own condition, so that the end of a turn wakes only the next. */
struct sleeper {
    size_t number;
    pthread_cond_t has_turn;
    struct sleeper *_Atomic next;
};

void turns_init(struct turns *turns)
{
    atomic_init(&turns->current, 0);
    atomic_init(&turns->sleepers, NULL);
    pthread_mutex_init(&turns->lock, NULL);
}

void turns_destroy(struct turns *turns)
{
    pthread_mutex_destroy(&turns->lock);
}

void wait_for_turn(struct turns *turns, size_t number)
{
    for (int i = is_congested(turns) ? SPINS - 1 : 0; i < SPINS; i++)
        if (turns->current == number)
            return;
    struct sleeper sleeper = {number, PTHREAD_COND_INITIALIZER, NULL};
    pthread_mutex_lock(&turns->lock);
    struct sleeper *_Atomic *link = &turns->sleepers;
    while (*link && (*link)->number < number)
        link = &(*link)->next;
    sleeper.next = *link;
    *link = &sleeper;
    while (turns->current != number)
        pthread_cond_wait(&sleeper.has_turn, &turns->lock);
    turns->sleepers = sleeper.next;
    pthread_mutex_unlock(&turns->lock);
    pthread_cond_destroy(&sleeper.has_turn);
}

void end_turn(struct turns *turns)
{
    pthread_mutex_lock(&turns->lock);
    const size_t number = ++turns->current;
    struct sleeper *first = turns->sleepers;
    if (first && first->number == number)
        pthread_cond_signal(&first->has_turn);
    pthread_mutex_unlock(&turns->lock);
}
