#include "listen/timers.h"

#include <assert.h>

static void enqueue(struct timer_queue *queue, struct timer_list *list)
{
    assert(queue->count < MAX_TIMER_LISTS);
    size_t place = queue->count++;
    for (; place > 0 && list->due < queue->heap[(place - 1) / 2]->due; place = (place - 1) / 2)
        queue->heap[place] = queue->heap[(place - 1) / 2];
    queue->heap[place] = list;
}

/* Puts `list` in place of the queue's head, and lets it sink to where it belongs. */
static void replace_head(struct timer_queue *queue, struct timer_list *list)
{
    size_t place = 0;
    for (size_t child = 1; child < queue->count; place = child, child = 2 * child + 1) {
        if (child + 1 < queue->count && queue->heap[child + 1]->due < queue->heap[child]->due)
            child++;
        if (list->due <= queue->heap[child]->due)
            break;
        queue->heap[place] = queue->heap[child];
    }
    queue->heap[place] = list;
}

void timer_list_init(struct timer_list *list, struct timer_queue *queue, uint64_t duration,
                     timer_handler *on_expiry)
{
    *list = (struct timer_list){.queue = queue, .duration = duration, .on_expiry = on_expiry, .due = NEVER};
    link_init(&list->timers);
}

void timer_init(struct timer *timer)
{
    *timer = (struct timer){0};
    link_init(&timer->link);
}

/* The list keeps its place in the queue, which is now too early at worst. */
void timer_stop(struct timer *timer)
{
    link_remove(&timer->link);
    timer->list = NULL;
}

void timer_run(struct timer *timer, struct timer_list *list, uint64_t now)
{
    if (timer->list == list)
        return;
    timer_stop(timer);
    if (!list || list->duration == 0)
        return;
    timer->list = list;
    timer->expiry = now + list->duration;
    list_move_to_end(&list->timers, &timer->link);
    if (list->due == NEVER) {
        list->due = timer->expiry;
        enqueue(list->queue, list);
    }
}

uint64_t timers_due(const struct timer_queue *queue)
{
    return queue->count > 0 ? queue->heap[0]->due : NEVER;
}

void timers_expire(struct timer_queue *queue, uint64_t now)
{
    while (queue->count > 0 && queue->heap[0]->due <= now) {
        struct timer_list *list = queue->heap[0];
        if (list_is_empty(&list->timers)) {
            list->due = NEVER;
            replace_head(queue, queue->heap[--queue->count]);
            continue;
        }
        struct timer *first = CONTAINER_OF(list->timers.next, struct timer, link);
        if (first->expiry > list->due) {
            list->due = first->expiry;
            replace_head(queue, list);
        } else {
            timer_stop(first);
            list->on_expiry(first);
        }
    }
}
