/* The HTTP server: its event loop, its output, and how it ends.
 *
 *   server        each iteration of the loop writes the records, then releases the replies
 *   listeners     the listening sockets
 *   connections   when each client is read, answered and closed; `sender` writes to it
 *   async_writer  stdout and stderr, without blocking
 *   timers        a list for each duration, and a queue of lists
 *
 * The rest does no I/O:
 *
 *   exchange      decides which reply each request gets
 *   request       parses bytes into a request, with llhttp, `headers` and `memory_budget`
 *   recorder      makes a record of a request, with `form_limits` and `envelope`
 *   replies       the text of each reply
 *   notes         the lines for stderr */
#ifndef QS_SERVER_H
#define QS_SERVER_H

#include "listen/async_writer.h"
#include "listen/connections.h"
#include "listen/listeners.h"

struct server_config {
    struct listen_address address;
    struct recorder_config recorder;
    struct qs_span path; /* empty for any */
    struct reply_config reply;
    size_t count;      /* 0 for no end */
    uint64_t lifetime; /* in milliseconds; 0 for no end */
    struct timeouts timeouts;
    text_writer *write_all;
};

struct outcome {
    bool timed_out;
    bool ran_out_of_memory;
    int write_error;            /* an errno from stdout */
    bool has_unwritten_records; /* some are not on stdout. None of those got its reply */
    bool reached_count;         /* and all of them are on stdout */
    bool is_stuck_in_write;     /* stdout or stderr is blocked, so the server was not freed */
};

struct server {
    uv_loop_t loop;
    struct listeners listeners;
    uv_prepare_t before_waiting;
    uv_signal_t interrupt, terminate;
    int last_descriptor; /* the highest that this process may have */

    uv_timer_t wakeup; /* set for the earliest of `timers` */
    uint64_t wakeup_time, last_iteration;
    struct timer_queue timers;
    struct timer_list lifetime, grace;
    struct timer lifetime_timer, grace_timer;

    struct service service;
    struct replies replies;
    struct connections connections;
    struct async_writer records, notes;

    bool is_stopping;
    struct outcome outcome;
};

/* Starts to listen. Descriptors 0 to 2 must be open. Returns 0, or a libuv error, after which the
 * program should end. */
int server_open(struct server *server, const struct server_config *config);

/* Serves until the count, the lifetime, SIGINT, SIGTERM or a failure ends it. Then it frees the
 * server, unless that is stuck in a write. */
struct outcome server_run(struct server *server);

#endif
