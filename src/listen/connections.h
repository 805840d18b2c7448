/* The clients' sockets: when each is read, when it gets its replies, and when it is closed.
 *
 * A reply waits until the records before it are on stdout. A client that sends more while it has
 * unsent replies is not read again until they are sent, so at most two reads of its input are held. */
#ifndef QS_CONNECTIONS_H
#define QS_CONNECTIONS_H

#include "listen/exchange.h"
#include "listen/timers.h"

#include <uv.h>

/* In milliseconds. 0 is no limit. */
struct timeouts {
    uint64_t keep_alive, headers, request;
};

struct connections {
    struct service *service;
    struct replies *replies;

    struct link all;
    struct link buffered; /* those with a record in service->records */
    struct link writing;  /* those whose last record is being written */
    struct timer_list first_byte, idle, head, request, lingering;

    char input[64 << 10]; /* each read is parsed at once, so one buffer serves all */
};

void connections_init(struct connections *connections, struct service *service, struct replies *replies,
                      struct timer_queue *timers, struct timeouts timeouts);

/* Returns the new connection's descriptor, or a libuv error. After UV_ENOMEM the listener is stuck. */
int connections_accept(struct connections *connections, uv_stream_t *listener);

/* Call the first before writing the service's records, and the second after. */
void connections_await_records(struct connections *connections);
void connections_release_replies(struct connections *connections);

/* Accepts no more requests. Each connection closes once its replies are sent. */
void connections_drain(struct connections *connections);

/* Takes time in proportion to the connections that have none. */
bool connections_have_unsent_replies(const struct connections *connections);

/* Closes them all now. The event loop frees them on its next iteration. */
void connections_close(struct connections *connections);

#endif
