#include "listen/server.h"

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

/* How many milliseconds unfinished output gets after a signal or --timeout. After --count, records and
 * replies are not hurried, and this is only for notes and for clients to close. */
enum { GRACE_TIME = 500 };

static void stop(struct server *server)
{
    if (server->is_stopping)
        return;
    server->is_stopping = true;
    listeners_close(&server->listeners);
    connections_drain(&server->connections);
}

static void stop_after_grace(struct server *server)
{
    stop(server);
    timer_run(&server->grace_timer, &server->grace, uv_now(&server->loop));
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    stop_after_grace(handle->loop->data);
}

static void on_lifetime_end(struct timer *timer)
{
    struct server *server = CONTAINER_OF(timer, struct server, lifetime_timer);
    server->outcome.timed_out = true;
    stop_after_grace(server);
}

static void on_grace_end(struct timer *timer)
{
    uv_stop(&CONTAINER_OF(timer, struct server, grace_timer)->loop);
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
        stop_after_grace(server);
    }
}

static void on_records_written(struct async_writer *writer, size_t size, int error)
{
    struct server *server = writer->loop->data;
    if (error) {
        server->outcome.write_error = error;
        connections_close(&server->connections);
        stop_after_grace(server);
        return;
    }
    server->service.budget.backlog -= size;
    uv_update_time(&server->loop); /* time spent on a large record must not count against clients */
    connections_release_replies(&server->connections);
}

static void flush_buffers(struct server *server)
{
    struct service *service = &server->service;
    /* A client may wait for a record of no bytes, which is what -o sh makes of no pairs. */
    bool has_records = service->records.size > 0 || !list_is_empty(&server->connections.buffered);
    if (has_records && !server->records.is_busy && !server->outcome.write_error) {
        connections_await_records(&server->connections);
        async_writer_write(&server->records, &service->records);
    }
    if (service->notes.text.size > 0 && !server->notes.is_busy) {
        notes_report_dropped(&service->notes);
        async_writer_write(&server->notes, &service->notes.text);
    }
}

/* Only wakes the loop. on_iteration then handles the timers. */
static void on_wakeup(uv_timer_t *wakeup)
{
    struct server *server = wakeup->loop->data;
    server->wakeup_time = NEVER;
}

/* Timers lag by one iteration, in which the sockets are read. So a client whose bytes came in time is
 * not timed out because the server was busy. */
static void expire_timers(struct server *server)
{
    timers_expire(&server->timers, server->last_iteration);
    server->last_iteration = uv_now(&server->loop);
}

static void set_wakeup(struct server *server)
{
    uint64_t due = timers_due(&server->timers);
    uint64_t now = uv_now(&server->loop);
    if (due >= server->wakeup_time)
        return;
    server->wakeup_time = due;
    uv_timer_start(&server->wakeup, on_wakeup, due > now ? due - now : 0, 0);
}

/* Runs once an iteration, so that one write carries the records of all the clients that were read. */
static void on_iteration(uv_prepare_t *handle)
{
    struct server *server = handle->loop->data;
    expire_timers(server);
    if (server->service.records_left == 0)
        stop(server);
    flush_buffers(server);
    if (server->is_stopping && !server->records.is_busy &&
        !connections_have_unsent_replies(&server->connections)) {
        stop_after_grace(server);
        if (list_is_empty(&server->connections.all) && !server->notes.is_busy)
            uv_stop(&server->loop);
    }
    set_wakeup(server);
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
    uv_timer_init(&server->loop, &server->wakeup);
    server->wakeup_time = NEVER;
    timer_list_init(&server->lifetime, &server->timers, lifetime, on_lifetime_end);
    timer_list_init(&server->grace, &server->timers, GRACE_TIME, on_grace_end);
    timer_init(&server->lifetime_timer);
    timer_init(&server->grace_timer);
    timer_run(&server->lifetime_timer, &server->lifetime, uv_now(&server->loop));
}

/* An ignored signal stays ignored: a shell starts a background job that way, so that Ctrl-C spares it. */
static int catch_signal(struct server *server, uv_signal_t *handle, int number)
{
    struct sigaction inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler == SIG_IGN)
        return 0;
    int error = uv_signal_init(&server->loop, handle);
    return error ? error : uv_signal_start(handle, on_signal, number);
}

static int set_up_signals(struct server *server)
{
    (void)signal(SIGPIPE, SIG_IGN); /* writing to a client that has gone must not end the server */
    int error = catch_signal(server, &server->interrupt, SIGINT);
    return error ? error : catch_signal(server, &server->terminate, SIGTERM);
}

static int start_writers(struct server *server, text_writer *write_all)
{
    int error =
        async_writer_init(&server->records, &server->loop, STDOUT_FILENO, write_all, on_records_written);
    return error ? error : async_writer_init(&server->notes, &server->loop, STDERR_FILENO, write_all, NULL);
}

int server_open(struct server *server, const struct server_config *config)
{
    *server = (struct server){.last_descriptor = raise_descriptor_limit() - 1};
    if (!replies_init(&server->replies, &config->reply, config->timeouts.keep_alive))
        return UV_ENOMEM;
    int error = uv_loop_init(&server->loop);
    if (error)
        return error;
    server->loop.data = server;
    service_init(&server->service, &config->recorder, config->path, config->count);
    connections_init(&server->connections, &server->service, &server->replies, &server->timers,
                     config->timeouts);
    start_timers(server, config->lifetime);
    uv_prepare_init(&server->loop, &server->before_waiting);
    uv_prepare_start(&server->before_waiting, on_iteration);
    error = start_writers(server, config->write_all);
    if (!error)
        error = set_up_signals(server);
    return error ? error : listeners_open(&server->listeners, &server->loop, &config->address, on_connection);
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
    async_writer_free(&server->notes);
    async_writer_free(&server->records);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    replies_free(&server->replies);
    service_free(&server->service);
}

struct outcome server_run(struct server *server)
{
    uv_run(&server->loop, UV_RUN_DEFAULT);
    struct outcome outcome = server->outcome;
    outcome.has_unwritten_records = server->service.budget.backlog > 0;
    outcome.reached_count = server->service.records_left == 0 && !outcome.has_unwritten_records;
    outcome.is_stuck_in_write = server->records.is_busy || server->notes.is_busy;
    if (!outcome.is_stuck_in_write)
        server_free(server);
    return outcome;
}
