/* The listening sockets: one for an address, or two on the same port for localhost. */
#ifndef QS_LISTENERS_H
#define QS_LISTENERS_H

#include <stdbool.h>
#include <uv.h>

union socket_address {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
};

struct listen_address {
    union socket_address socket;
    bool also_ipv6_loopback; /* listen on ::1 too, if the machine has it */
};

enum { MAX_LISTENERS = 2 };

struct listeners {
    uv_tcp_t sockets[MAX_LISTENERS];
    size_t count;
    unsigned port; /* the one in use, if 0 was asked for */
};

/* Returns 0, or a libuv error, after which the program should end. */
int listeners_open(struct listeners *listeners, uv_loop_t *loop, const struct listen_address *address,
                   uv_connection_cb on_connection);
void listeners_close(struct listeners *listeners);

#endif
