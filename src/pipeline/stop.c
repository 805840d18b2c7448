#include "pipeline/stop.h"

#include "pipeline/channel.h"
#include "pipeline/clock.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

/* A later SIGINT ends the program at once. An earlier one is the same request: timeout(1) sends two. */
enum { REPEAT_MILLISECONDS = 500 };

static int ends[2] = {-1, -1};
static bool catches_interrupt;
static atomic_bool is_requested;
static atomic_uint interrupted_at; /* odd, or 0 for never */

void request_stop(void)
{
    if (!atomic_exchange(&is_requested, true))
        (void)send_quietly(ends[0], QS_LITERAL("."));
}

bool is_stop_requested(void)
{
    return is_requested;
}

int stop_descriptor(void)
{
    return ends[1];
}

static void take_interrupt(int number)
{
    const int error = errno;
    const unsigned now = (unsigned)milliseconds_now() | 1;
    unsigned first = 0;
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, now) &&
        (int)(now - first) > REPEAT_MILLISECONDS) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    request_stop();
    errno = error;
}

/* Without the channel, a thread that waits for input stops only when some comes. */
void allow_stop(bool on_interrupt)
{
    (void)open_channel(ends);
    struct sigaction action;
    catches_interrupt = on_interrupt && sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler == SIG_DFL;
    if (!catches_interrupt)
        return;
    action.sa_handler = take_interrupt;
    action.sa_flags = 0; /* so that opening a FIFO is interrupted too */
    sigaction(SIGINT, &action, NULL);
}

bool forbid_stop(void)
{
    if (catches_interrupt && interrupted_at == 0)
        (void)signal(SIGINT, SIG_DFL);
    is_requested = interrupted_at != 0;
    close_end(&ends[0]);
    close_end(&ends[1]);
    return interrupted_at != 0;
}
