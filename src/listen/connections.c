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
    struct link among_all, among_waiting;
    struct timer phase_timer;
    struct timer request_timer; /* it spans two phases, and a list has only one duration */
    struct dialogue dialogue;
    struct sender sender;

    bool is_reading;
    bool is_ahead;     /* the client sent more while replies were owed */
    bool is_lingering; /* our side is shut */
};

static const struct verdict slow_head = {REPLY_TIMEOUT, "the head took longer than --headers-timeout"};
static const struct verdict slow_request = {REPLY_TIMEOUT, "it took longer than --request-timeout"};
static const struct verdict cut_short = {REPLY_BAD_REQUEST, "the client closed before the end of it"};
static const struct verdict stopping = {REPLY_NO_ROOM, "qs stopped before the end of it"};

static void advance(struct connection *connection);

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static bool is_owed_replies(const struct connection *connection)
{
    return connection->dialogue.owed.size > 0;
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
    link_remove(&connection->among_all);
    link_remove(&connection->among_waiting);
    dialogue_free(&connection->dialogue);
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

static void lend_buffer(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    struct connection *connection = socket->data;
    *buffer = uv_buf_init(connection->owner->input, sizeof connection->owner->input);
}

static void take_input(struct connection *connection, struct qs_span input)
{
    struct dialogue *dialogue = &connection->dialogue;
    size_t answered = dialogue->answered;
    size_t records_left = dialogue->service->records_left;
    connection->is_ahead = is_owed_replies(connection);
    dialogue_read(dialogue, input);
    if (dialogue->answered != answered)
        stop_timers(connection);
    if (dialogue->service->records_left != records_left)
        list_move_to_end(&connection->owner->gathered, &connection->among_waiting);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer)
{
    struct connection *connection = socket->data;
    if (size > 0) {
        take_input(connection, (struct qs_span){buffer->base, (size_t)size});
    } else if (size < 0) {
        /* The client may have shut only its own side. If not, sending will fail. */
        dialogue_end(&connection->dialogue, cut_short);
        connection->dialogue.client_is_done = true;
    }
    advance(connection);
}

static bool set_reading(struct connection *connection, bool wanted)
{
    if (wanted == connection->is_reading)
        return true;
    connection->is_reading = wanted;
    uv_stream_t *stream = stream_of(connection);
    return (wanted ? uv_read_start(stream, lend_buffer, on_read) : uv_read_stop(stream)) == 0;
}

/* Closing with bytes unread resets the connection, and the client could lose its last reply. So we
 * shut our side, and discard what comes for a while. Returns false if there is no need. */
static bool linger(struct connection *connection)
{
    if (connection->dialogue.client_is_done)
        return false;
    if (connection->is_lingering)
        return true;
    connection->is_lingering = true;
    uv_os_fd_t descriptor;
    return uv_fileno((uv_handle_t *)&connection->socket, &descriptor) == 0 &&
           shutdown(descriptor, SHUT_WR) == 0;
}

/* NULL where the wait is for stdout, which is no fault of the client's, or for a body. */
static struct timer_list *timeout_of_phase(const struct connection *connection)
{
    struct connections *owner = connection->owner;
    enum request_phase phase = connection->dialogue.request.phase;
    if (connection->is_lingering)
        return &owner->lingering;
    if (connection->sender.is_blocked)
        return &owner->idleness;
    if (phase != NOT_BEGUN)
        return phase == IN_BODY || connection->is_ahead ? NULL : &owner->head;
    if (is_owed_replies(connection))
        return NULL;
    return connection->dialogue.answered > 0 ? &owner->idleness : &owner->silence;
}

static void set_timers(struct connection *connection)
{
    uint64_t now = uv_now(connection->socket.loop);
    bool reads_request = connection->dialogue.request.phase != NOT_BEGUN && !connection->is_ahead;
    timer_run(&connection->phase_timer, timeout_of_phase(connection), now);
    timer_run(&connection->request_timer, reads_request ? &connection->owner->request : NULL, now);
}

/* Follows every event: does what can now be done, and waits for what the connection needs next. */
static void advance(struct connection *connection)
{
    struct dialogue *dialogue = &connection->dialogue;
    bool waits_for_stdout = !link_is_alone(&connection->among_waiting);
    bool lives = waits_for_stdout || sender_send(&connection->sender, &dialogue->owed);
    connection->is_ahead &= is_owed_replies(connection);
    if (lives && dialogue->is_over && !is_owed_replies(connection))
        lives = linger(connection);
    if (lives && set_reading(connection, !connection->is_ahead && !dialogue->client_is_done))
        set_timers(connection);
    else
        close_connection(connection);
}

static void end_with(struct connection *connection, struct verdict verdict)
{
    dialogue_end(&connection->dialogue, verdict);
    advance(connection);
}

static void on_head_timeout(struct timer *timer)
{
    end_with(OWNER(timer, struct connection, phase_timer), slow_head);
}

static void on_request_timeout(struct timer *timer)
{
    end_with(OWNER(timer, struct connection, request_timer), slow_request);
}

static void on_quiet_timeout(struct timer *timer)
{
    close_connection(OWNER(timer, struct connection, phase_timer));
}

void connections_init(struct connections *connections, struct service *service, const struct replies *replies,
                      struct timer_queue *timers, struct timeouts timeouts)
{
    connections->service = service;
    connections->replies = replies;
    link_init(&connections->all);
    link_init(&connections->gathered);
    link_init(&connections->writing);
    uint64_t idleness = timeouts.keep_alive > 0 ? timeouts.keep_alive + KEEP_ALIVE_MARGIN : 0;
    timer_list_init(&connections->silence, timers, timeouts.headers, on_quiet_timeout);
    timer_list_init(&connections->idleness, timers, idleness, on_quiet_timeout);
    timer_list_init(&connections->head, timers, timeouts.headers, on_head_timeout);
    timer_list_init(&connections->request, timers, timeouts.request, on_request_timeout);
    timer_list_init(&connections->lingering, timers, LINGERING_TIME, on_quiet_timeout);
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
    link_init(&connection->among_all);
    link_init(&connection->among_waiting);
    timer_init(&connection->phase_timer);
    timer_init(&connection->request_timer);
    dialogue_init(&connection->dialogue, connections->service);
    list_move_to_end(&connections->all, &connection->among_all);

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
    while (!link_is_alone(&connections->gathered))
        list_move_to_end(&connections->writing, connections->gathered.next);
}

void connections_release_replies(struct connections *connections)
{
    while (!link_is_alone(&connections->writing)) {
        struct connection *connection = OWNER(connections->writing.next, struct connection, among_waiting);
        link_remove(&connection->among_waiting);
        advance(connection);
    }
}

void connections_wind_down(struct connections *connections)
{
    for (struct link *link = connections->all.next; link != &connections->all;) {
        struct connection *connection = OWNER(link, struct connection, among_all);
        const struct dialogue *dialogue = &connection->dialogue;
        link = link->next;
        if (!is_owed_replies(connection) && !dialogue->is_over && dialogue->request.phase == NOT_BEGUN)
            close_connection(connection);
        else
            end_with(connection, stopping);
    }
}

void connections_close(struct connections *connections)
{
    while (!link_is_alone(&connections->all))
        close_connection(OWNER(connections->all.next, struct connection, among_all));
}
