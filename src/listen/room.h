/* The limits on size, and the memory that all clients share. */
#ifndef QS_ROOM_H
#define QS_ROOM_H

#include <stdbool.h>
#include <stddef.h>

/* The reasons given for a refusal name these figures. */
enum { MOST_HEAD = 64 << 10, MOST_BODY = 16 << 20, MOST_HELD = 256 << 20 };

/* These are outside the shared total, so that large requests cannot shut out ordinary ones. */
enum { REQUEST_ALLOWANCE = 4 << 10, BACKLOG_ALLOWANCE = 1 << 20 };

struct room {
    size_t most_head, most_body; /* of one request */
    size_t requests;             /* the URLs and bodies being read, less their allowances */
    size_t backlog;              /* the records that stdout has yet to take */
};

static inline size_t beyond(size_t allowance, size_t size)
{
    return size > allowance ? size - allowance : 0;
}

static inline bool room_has(const struct room *room, size_t size)
{
    return room->requests + beyond(BACKLOG_ALLOWANCE, room->backlog) + size <= MOST_HELD;
}

#endif
