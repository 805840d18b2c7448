#include "listen/listeners.h"

#include <errno.h>
#include <unistd.h>

enum { FREE_PORT_ATTEMPTS = 8 };

static unsigned port_of(const union socket_address *address)
{
    return ntohs(address->any.sa_family == AF_INET6 ? address->ipv6.sin6_port : address->ipv4.sin_port);
}

/* Returns a descriptor or a libuv error, and fills in a port of 0. A libuv handle would not do, since
 * it cannot be closed and reused before the loop runs. */
static int bind_socket(union socket_address *address)
{
    bool is_ipv6 = address->any.sa_family == AF_INET6;
    socklen_t size = is_ipv6 ? sizeof address->ipv6 : sizeof address->ipv4;
    int descriptor = socket(address->any.sa_family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return uv_translate_sys_error(errno);
    if (is_ipv6) /* so that :: takes IPv4 clients too */
        (void)setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(descriptor, &address->any, size) == 0 && getsockname(descriptor, &address->any, &size) == 0)
        return descriptor;
    int error = uv_translate_sys_error(errno);
    (void)close(descriptor);
    return error;
}

/* A descriptor that is not needed stays negative. */
static int bind_sockets(struct listeners *listeners, struct listen_address address,
                        int descriptors[MAX_LISTENERS])
{
    descriptors[0] = bind_socket(&address.socket);
    if (descriptors[0] < 0)
        return descriptors[0];
    listeners->port = port_of(&address.socket);
    if (!address.also_ipv6_loopback)
        return 0;

    uv_ip6_addr("::1", (int)listeners->port, &address.socket.ipv6);
    descriptors[1] = bind_socket(&address.socket);
    if (descriptors[1] == UV_EAFNOSUPPORT || descriptors[1] == UV_EADDRNOTAVAIL)
        return 0;
    if (descriptors[1] < 0) {
        (void)close(descriptors[0]);
        return descriptors[1];
    }
    return 0;
}

int listeners_open(struct listeners *listeners, uv_loop_t *loop, const struct listen_address *address,
                   uv_connection_cb on_connection)
{
    /* A port that is free on the first address may be taken on the second. */
    int attempts = port_of(&address->socket) == 0 ? FREE_PORT_ATTEMPTS : 1;
    int descriptors[MAX_LISTENERS] = {-1, -1};
    int error = UV_EADDRINUSE;
    while (error == UV_EADDRINUSE && attempts-- > 0)
        error = bind_sockets(listeners, *address, descriptors);

    for (size_t i = 0; !error && i < MAX_LISTENERS && descriptors[i] >= 0; i++) {
        uv_tcp_t *socket = &listeners->sockets[listeners->count++];
        uv_tcp_init(loop, socket);
        error = uv_tcp_open(socket, descriptors[i]);
        if (!error)
            error = uv_listen((uv_stream_t *)socket, SOMAXCONN, on_connection);
    }
    return error;
}

void listeners_close(struct listeners *listeners)
{
    for (size_t i = 0; i < listeners->count; i++)
        uv_close((uv_handle_t *)&listeners->sockets[i], NULL);
}
