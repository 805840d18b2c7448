/* A pair of connected descriptors, for talking to another program or waking a thread. */
#ifndef QS_CHANNEL_H
#define QS_CHANNEL_H

#include "codec/base/span.h"

#include <sys/types.h>

/* Neither end is a standard stream, even if those are closed, and both close on exec. `ends[0]` never blocks.
 * Returns 0 or an errno; both are then -1. */
int open_channel(int ends[2]);

/* As write, but with no SIGPIPE. A signal handler may call it. */
ssize_t send_quietly(int end, struct qs_span text);

/* Sets `*end` to -1, unless it is that already. */
void close_end(int *end);

#endif
