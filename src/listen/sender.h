/* Sends a client's replies straight from the shared texts, many to a write. */
#ifndef QS_SENDER_H
#define QS_SENDER_H

#include "listen/replies.h"

#include <uv.h>

struct sender {
    uv_stream_t *stream;
    struct replies *replies;
    uv_write_cb on_unblocked; /* it must clear `is_blocked` */

    uv_write_t pending_write;
    char pending_date[MAX_DATE_END]; /* its copy of the part of a reply that changes each second */
    size_t sent;                     /* how many of the unsent replies libuv has been given */
    bool is_blocked;                 /* the socket is full, and `pending_write` has the rest of a reply */
};

/* Sends until it is blocked, or until all have gone, and then frees `unsent`. Codes may be added to
 * `unsent` between calls. Returns false if the client has gone. */
bool sender_send(struct sender *sender, struct qs_buffer *unsent);

#endif
