#include "listen/connections.h"

#include "listen/sender.h"

#include <stdlib.h>

enum {
    KEEP_ALIVE_MARGIN = 1000, /* for a request that was sent just in time */
    LINGERING_TIME = 2000,
};

struct connection {
    uv_tcp_t socket;
    struct connections *owner;
    struct link all_link, waiting_link;
    struct timer phase_timer;
    struct timer request_timer; /* it spans two phases, and a list has only one duration */
    struct exchange exchange;
    struct sender sender;

    bool is_reading;
    bool is_paused;    /* the client sent more while replies were unsent */
    bool is_lingering; /* the server's side is shut down */
};

static const struct decision slow_head = {REPLY_TIMEOUT, "the head took longer than --headers-timeout"};
static const struct decision slow_request = {REPLY_TIMEOUT, "it took longer than --request-timeout"};
static const struct decision truncated = {REPLY_BAD_REQUEST, "the client closed before the end of it"};
static const struct decision stopping = {REPLY_UNAVAILABLE, "qs stopped before the end of it"};

static void advance(struct connection *connection);

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static bool has_unsent_replies(const struct connection *connection)
{
    return connection->exchange.unsent.size > 0;
}

static void stop_timers(struct connection *connection)
{
    timer_stop(&connection->phase_timer);
    timer_stop(&connection->request_timer);
}

static void on_closed(uv_handle_t *socket)
{
    free(socket->data);
}

static void close_connection(struct connection *connection)
{
    stop_timers(connection);
    link_remove(&connection->all_link);
    link_remove(&connection->waiting_link);
    exchange_free(&connection->exchange);
    uv_close((uv_handle_t *)&connection->socket, on_closed);
}

static void on_unblocked(uv_write_t *write, int error)
{
    struct connection *connection = write->handle->data;
    if (uv_is_closing((uv_handle_t *)&connection->socket))
        return;
    connection->sender.is_blocked = false;
    timer_stop(&connection->phase_timer);
    if (error)
        close_connection(connection);
    else
        advance(connection);
}

static void on_allocate(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    struct connection *connection = socket->data;
    *buffer = uv_buf_init(connection->owner->input, sizeof connection->owner->input);
}

static void take_input(struct connection *connection, struct qs_span input)
{
    struct exchange *exchange = &connection->exchange;
    size_t answered = exchange->answered;
    size_t records_left = exchange->service->records_left;
    connection->is_paused = has_unsent_replies(connection);
    exchange_read(exchange, input);
    if (exchange->answered != answered)
        stop_timers(connection);
    if (exchange->service->records_left != records_left)
        list_move_to_end(&connection->owner->buffered, &connection->waiting_link);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer)
{
    struct connection *connection = socket->data;
    if (size > 0) {
        take_input(connection, (struct qs_span){buffer->base, (size_t)size});
    } else if (size < 0) {
        /* The client may have shut only its own side. If not, sending will fail. */
        exchange_end(&connection->exchange, truncated);
        connection->exchange.client_is_done = true;
    }
    advance(connection);
}

static bool set_reading(struct connection *connection, bool wanted)
{
    if (wanted == connection->is_reading)
        return true;
    connection->is_reading = wanted;
    uv_stream_t *stream = stream_of(connection);
    return (wanted ? uv_read_start(stream, on_allocate, on_read) : uv_read_stop(stream)) == 0;
}

/* Closing with bytes unread resets the connection, and the client could lose its last reply. So this
 * shuts down the sending side, and input is discarded for a while. Returns false if there is no need. */
static bool linger(struct connection *connection)
{
    if (connection->exchange.client_is_done)
        return false;
    if (connection->is_lingering)
        return true;
    connection->is_lingering = true;
    uv_os_fd_t descriptor;
    return uv_fileno((uv_handle_t *)&connection->socket, &descriptor) == 0 &&
           shutdown(descriptor, SHUT_WR) == 0;
}

/* NULL while waiting for stdout, which the client cannot help, or for a body, which has its own timer. */
static struct timer_list *timeout_of_phase(const struct connection *connection)
{
    struct connections *owner = connection->owner;
    enum request_phase phase = connection->exchange.request.phase;
    if (connection->is_lingering)
        return &owner->lingering;
    if (connection->sender.is_blocked)
        return &owner->idle;
    if (phase != NOT_STARTED)
        return phase == IN_BODY || connection->is_paused ? NULL : &owner->head;
    if (has_unsent_replies(connection))
        return NULL;
    return connection->exchange.answered > 0 ? &owner->idle : &owner->first_byte;
}

static void set_timers(struct connection *connection)
{
    uint64_t now = uv_now(connection->socket.loop);
    bool reads_request = connection->exchange.request.phase != NOT_STARTED && !connection->is_paused;
    timer_run(&connection->phase_timer, timeout_of_phase(connection), now);
    timer_run(&connection->request_timer, reads_request ? &connection->owner->request : NULL, now);
}

/* Runs after every event: sends what it can, then reads, waits or closes. */
static void advance(struct connection *connection)
{
    struct exchange *exchange = &connection->exchange;
    bool waits_for_stdout = link_is_in_list(&connection->waiting_link);
    bool stays_open = waits_for_stdout || sender_send(&connection->sender, &exchange->unsent);
    connection->is_paused &= has_unsent_replies(connection);
    if (stays_open && exchange->is_finished && !has_unsent_replies(connection))
        stays_open = linger(connection);
    if (stays_open && set_reading(connection, !connection->is_paused && !exchange->client_is_done))
        set_timers(connection);
    else
        close_connection(connection);
}

static void end_with(struct connection *connection, struct decision decision)
{
    exchange_end(&connection->exchange, decision);
    advance(connection);
}

static void on_head_timeout(struct timer *timer)
{
    end_with(CONTAINER_OF(timer, struct connection, phase_timer), slow_head);
}

static void on_request_timeout(struct timer *timer)
{
    end_with(CONTAINER_OF(timer, struct connection, request_timer), slow_request);
}

static void on_idle_timeout(struct timer *timer)
{
    close_connection(CONTAINER_OF(timer, struct connection, phase_timer));
}

void connections_init(struct connections *connections, struct service *service, struct replies *replies,
                      struct timer_queue *timers, struct timeouts timeouts)
{
    connections->service = service;
    connections->replies = replies;
    link_init(&connections->all);
    link_init(&connections->buffered);
    link_init(&connections->writing);
    uint64_t idle = timeouts.keep_alive > 0 ? timeouts.keep_alive + KEEP_ALIVE_MARGIN : 0;
    timer_list_init(&connections->first_byte, timers, timeouts.headers, on_idle_timeout);
    timer_list_init(&connections->idle, timers, idle, on_idle_timeout);
    timer_list_init(&connections->head, timers, timeouts.headers, on_head_timeout);
    timer_list_init(&connections->request, timers, timeouts.request, on_request_timeout);
    timer_list_init(&connections->lingering, timers, LINGERING_TIME, on_idle_timeout);
}

int connections_accept(struct connections *connections, uv_stream_t *listener)
{
    struct connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return UV_ENOMEM;
    uv_tcp_init(listener->loop, &connection->socket);
    uv_tcp_nodelay(&connection->socket, true);
    connection->socket.data = connection;
    connection->owner = connections;
    connection->sender = (struct sender){
        .stream = stream_of(connection), .replies = connections->replies, .on_unblocked = on_unblocked};
    link_init(&connection->all_link);
    link_init(&connection->waiting_link);
    timer_init(&connection->phase_timer);
    timer_init(&connection->request_timer);
    exchange_init(&connection->exchange, connections->service);
    list_move_to_end(&connections->all, &connection->all_link);

    uv_os_fd_t descriptor = -1;
    int error = uv_accept(listener, stream_of(connection));
    if (error) {
        close_connection(connection);
        return error;
    }
    uv_fileno((uv_handle_t *)&connection->socket, &descriptor);
    advance(connection);
    return descriptor;
}

void connections_await_records(struct connections *connections)
{
    while (!list_is_empty(&connections->buffered))
        list_move_to_end(&connections->writing, connections->buffered.next);
}

void connections_release_replies(struct connections *connections)
{
    while (!list_is_empty(&connections->writing)) {
        struct connection *connection =
            CONTAINER_OF(connections->writing.next, struct connection, waiting_link);
        link_remove(&connection->waiting_link);
        advance(connection);
    }
}

void connections_drain(struct connections *connections)
{
    for (struct link *link = connections->all.next; link != &connections->all;) {
        struct connection *connection = CONTAINER_OF(link, struct connection, all_link);
        link = link->next;
        /* After any reply, closing at once could reset the connection before the client has read it. */
        if (connection->exchange.answered == 0 && connection->exchange.request.phase == NOT_STARTED)
            close_connection(connection);
        else
            end_with(connection, stopping);
    }
}

bool connections_have_unsent_replies(const struct connections *connections)
{
    for (struct link *link = connections->all.next; link != &connections->all; link = link->next)
        if (has_unsent_replies(CONTAINER_OF(link, struct connection, all_link)))
            return true;
    return false;
}

void connections_close(struct connections *connections)
{
    while (!list_is_empty(&connections->all))
        close_connection(CONTAINER_OF(connections->all.next, struct connection, all_link));
}
