#include "listen/server.h"

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

/* At the end, how long the last replies and notes get. So do records, after a signal or a timeout. */
enum { GRACE_TIME = 500 };

static void stop(struct server *server)
{
    if (server->is_stopping)
        return;
    server->is_stopping = true;
    uv_close((uv_handle_t *)&server->listener, NULL);
    connections_wind_down(&server->connections);
}

static void stop_soon(struct server *server)
{
    stop(server);
    timer_run(&server->grace_timer, &server->grace, uv_now(&server->loop));
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    stop_soon(handle->loop->data);
}

static void on_lifetime_end(struct timer *timer)
{
    struct server *server = OWNER(timer, struct server, lifetime_timer);
    server->outcome.timed_out = true;
    stop_soon(server);
}

static void on_grace_end(struct timer *timer)
{
    uv_stop(&OWNER(timer, struct server, grace_timer)->loop);
}

static void on_connection(uv_stream_t *listener, int error)
{
    struct server *server = listener->loop->data;
    int result = error ? error : connections_accept(&server->connections, listener);
    /* Past the last descriptor libuv turns clients away, and does not say so. */
    if (result == server->last_descriptor)
        notes_add(&server->service.notes, "out of file descriptors; new clients are turned away for now");
    if (result == UV_ENOMEM && !error) {
        server->outcome.ran_out_of_memory = true;
        stop_soon(server);
    }
}

static void on_records_written(struct outlet *outlet, size_t size, int error)
{
    struct server *server = outlet->loop->data;
    if (error) {
        server->outcome.write_error = error;
        connections_close(&server->connections);
        stop_soon(server);
        return;
    }
    server->service.room.backlog -= size;
    uv_update_time(&server->loop); /* a large record takes time, which is not the clients' */
    connections_release_replies(&server->connections);
}

static void write_what_is_gathered(struct server *server)
{
    struct service *service = &server->service;
    /* A client may wait for a record of no bytes, which is what -o sh makes of no pairs. */
    bool has_records = service->records.size > 0 || !link_is_alone(&server->connections.gathered);
    if (has_records && !server->records.is_busy && !server->outcome.write_error) {
        connections_await_records(&server->connections);
        outlet_write(&server->records, &service->records);
    }
    if (service->notes.text.size > 0 && !server->notes.is_busy) {
        notes_admit_losses(&service->notes);
        outlet_write(&server->notes, &service->notes.text);
    }
}

/* It has woken the loop, which is all that it is for. */
static void on_alarm(uv_timer_t *alarm)
{
    struct server *server = alarm->loop->data;
    server->alarm_time = NEVER;
}

/* Timers lag by one turn, in which the sockets are read. So a client whose bytes came in time is
 * not blamed when it was the server that was busy. */
static void expire_timers(struct server *server)
{
    timers_expire(&server->timers, server->last_turn);
    server->last_turn = uv_now(&server->loop);
}

static void set_alarm(struct server *server)
{
    uint64_t due = timers_due(&server->timers);
    uint64_t now = uv_now(&server->loop);
    if (due >= server->alarm_time)
        return;
    server->alarm_time = due;
    uv_timer_start(&server->alarm, on_alarm, due > now ? due - now : 0, 0);
}

/* Once a turn, so that one write carries the records of all the clients that were read. */
static void on_turn(uv_prepare_t *handle)
{
    struct server *server = handle->loop->data;
    expire_timers(server);
    if (server->service.records_left == 0)
        stop(server);
    write_what_is_gathered(server);
    if (server->is_stopping && !server->records.is_busy) {
        stop_soon(server);
        if (link_is_alone(&server->connections.all) && !server->notes.is_busy)
            uv_stop(&server->loop);
    }
    set_alarm(server);
}

/* The usual soft limit, 1024, is there for select(), which nothing here uses. */
static int raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return INT_MAX;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    return limit.rlim_cur < INT_MAX ? (int)limit.rlim_cur : INT_MAX;
}

static void start_timers(struct server *server, uint64_t lifetime)
{
    uv_timer_init(&server->loop, &server->alarm);
    server->alarm_time = NEVER;
    timer_list_init(&server->lifetime, &server->timers, lifetime, on_lifetime_end);
    timer_list_init(&server->grace, &server->timers, GRACE_TIME, on_grace_end);
    timer_init(&server->lifetime_timer);
    timer_init(&server->grace_timer);
    timer_run(&server->lifetime_timer, &server->lifetime, uv_now(&server->loop));
}

static int catch_signal(struct server *server, uv_signal_t *handle, int number)
{
    int error = uv_signal_init(&server->loop, handle);
    return error ? error : uv_signal_start(handle, on_signal, number);
}

static int start_listening(struct server *server, const struct sockaddr *address)
{
    (void)signal(SIGPIPE, SIG_IGN); /* a client that has gone must not take the server with it */
    int error = catch_signal(server, &server->interrupt, SIGINT);
    if (!error)
        error = catch_signal(server, &server->terminate, SIGTERM);
    if (!error)
        error = uv_tcp_init(&server->loop, &server->listener);
    if (!error)
        error = uv_tcp_bind(&server->listener, address, 0);
    return error ? error : uv_listen((uv_stream_t *)&server->listener, SOMAXCONN, on_connection);
}

int server_open(struct server *server, const struct serving *rules)
{
    *server = (struct server){.last_descriptor = raise_descriptor_limit() - 1};
    if (!replies_init(&server->replies, rules->reply, rules->timeouts.keep_alive))
        return UV_ENOMEM;
    int error = uv_loop_init(&server->loop);
    if (error)
        return error;
    server->loop.data = server;
    service_init(&server->service, &rules->recording, rules->path, rules->count);
    connections_init(&server->connections, &server->service, &server->replies, &server->timers,
                     rules->timeouts);
    outlet_init(&server->records, &server->loop, STDOUT_FILENO, rules->write_all, on_records_written);
    outlet_init(&server->notes, &server->loop, STDERR_FILENO, rules->write_all, NULL);
    start_timers(server, rules->lifetime);
    uv_prepare_init(&server->loop, &server->before_waiting);
    uv_prepare_start(&server->before_waiting, on_turn);
    return start_listening(server, (const struct sockaddr *)&rules->address);
}

unsigned server_port(const struct server *server)
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } address = {0};
    uv_tcp_getsockname(&server->listener, &address.any, &(int){sizeof address});
    return ntohs(address.any.sa_family == AF_INET6 ? address.six.sin6_port : address.four.sin_port);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void server_free(struct server *server)
{
    connections_close(&server->connections);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    outlet_free(&server->notes);
    outlet_free(&server->records);
    replies_free(&server->replies);
    service_free(&server->service);
}

struct outcome server_run(struct server *server)
{
    uv_run(&server->loop, UV_RUN_DEFAULT);
    struct outcome outcome = server->outcome;
    outcome.left_records = server->service.room.backlog > 0;
    outcome.reached_count = server->service.records_left == 0 && !outcome.left_records;
    outcome.is_stuck_in_write = server->records.is_busy || server->notes.is_busy;
    if (!outcome.is_stuck_in_write)
        server_free(server);
    return outcome;
}
