/* The HTTP server: its event loop, its way to stdout, and how it ends.
 *
 *   server       one turn of the loop: write the records, then release the replies
 *   connections  when each socket is read, answered and closed; `sender` writes to it
 *   async_writer       stdout and stderr, without blocking
 *   timers       a list for each duration, and a queue of lists
 *
 * The rest does no I/O:
 *
 *   exchange     what each request gets
 *   recorder     a request to a record
 *   notes        refusals to lines for stderr
 *   request      bytes to a request, with llhttp; `headers` and `room` serve it
 *   replies      the text of each reply */
#ifndef QS_SERVER_H
#define QS_SERVER_H

#include "listen/async_writer.h"
#include "listen/connections.h"

struct server_config {
    struct sockaddr_storage address;
    struct recorder_config recorder_config;
    struct qs_span path; /* empty for any */
    struct qs_span reply;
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
    bool is_stuck_in_write;     /* a thread is, and exit() would wait for it */
};

struct server {
    uv_loop_t loop;
    uv_tcp_t listener;
    uv_prepare_t before_waiting;
    uv_signal_t interrupt, terminate;
    int last_descriptor; /* the highest that this process may have */

    uv_timer_t wakeup; /* the only timer of libuv's */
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

unsigned server_port(const struct server *server);

/* Serves until the count, the lifetime, SIGINT, SIGTERM or a failure ends it. Then it frees the
 * server, unless that is stuck in a write. */
struct outcome server_run(struct server *server);

#endif
