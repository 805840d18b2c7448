#include "pipeline/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

int open_channel(int ends[2])
{
    int made[2];
    ends[0] = ends[1] = -1;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, made) != 0)
        return errno;
    int error = 0;
    for (size_t i = 0; i < 2; i++) {
        ends[i] = fcntl(made[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        error = ends[i] < 0 ? errno : error;
        (void)close(made[i]);
    }
    if (!error && fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
        error = errno;
    for (size_t i = 0; error && i < 2; i++)
        close_end(&ends[i]);
    return error;
}

ssize_t send_quietly(int end, struct qs_span text)
{
#ifdef MSG_NOSIGNAL
    return send(end, text.data, text.size, MSG_NOSIGNAL);
#else
    (void)setsockopt(end, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
    return send(end, text.data, text.size, 0);
#endif
}

void close_end(int *end)
{
    if (*end >= 0)
        (void)close(*end);
    *end = -1;
}
