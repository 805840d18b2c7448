#include "pipeline/write.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

int write_all(int descriptor, struct qs_span text)
{
    while (text.size > 0) {
        ssize_t written = write(descriptor, text.data, text.size);
        if (written >= 0)
            text = qs_skip(text, (size_t)written);
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}
