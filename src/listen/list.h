/* An intrusive, circular, doubly linked list, so that adding and removing allocate nothing.
 * One link is the list's head. A link that is in no list points to itself. */
#ifndef QS_LIST_H
#define QS_LIST_H

#include <stdbool.h>
#include <stddef.h>

struct link {
    struct link *previous;
    struct link *next;
};

/* The `type` whose `member` is at `pointer`. */
#define CONTAINER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void link_init(struct link *link)
{
    link->previous = link->next = link;
}

static inline bool list_is_empty(const struct link *list)
{
    return list->next == list;
}

static inline bool link_is_in_list(const struct link *link)
{
    return link->next != link;
}

static inline void link_remove(struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link_init(link);
}

/* Takes `link` from wherever it is, and makes it the last of `list`. */
static inline void list_move_to_end(struct link *list, struct link *link)
{
    link_remove(link);
    *link = (struct link){list->previous, list};
    list->previous->next = link;
    list->previous = link;
}

#endif
