#include "pipeline/unpacker.h"

#include "pipeline/channel.h"
#include "pipeline/stop.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only some systems declare it */

enum { STREAMS = 3 };

/* The program has its own process group, or Ctrl-C would look like damage. It ends when its channels close.
 */
static int spawn(pid_t *process, const char *program, int channels[STREAMS][2])
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int stream = 0; !error && stream < STREAMS; stream++)
        error = posix_spawn_file_actions_adddup2(&actions, channels[stream][1], stream);
    if (!error)
        error = posix_spawnattr_init(&attributes);
    if (!error) {
        (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        error = posix_spawnp(process, program, &actions, &attributes,
                             (char *[]){(char *)program, "-dc", NULL}, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void close_channels(struct unpacker *unpacker)
{
    close_end(&unpacker->feed);
    close_end(&unpacker->output);
    close_end(&unpacker->errors);
}

int unpacker_start(struct unpacker *unpacker, const char *program)
{
    /* A program must not inherit a channel that another thread is just opening. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int channels[STREAMS][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    int error = 0;
    pid_t process = 0;
    pthread_mutex_lock(&lock);
    (void)signal(SIGCHLD, SIG_DFL); /* if it is ignored, the exit status is lost */
    for (size_t i = 0; !error && i < STREAMS; i++)
        error = open_channel(channels[i]);
    if (!error)
        error = spawn(&process, program, channels);
    pthread_mutex_unlock(&lock);

    for (size_t i = 0; i < STREAMS; i++)
        close_end(&channels[i][1]);
    *unpacker = (struct unpacker){error ? 0 : process, channels[STDIN_FILENO][0], channels[STDOUT_FILENO][0],
                                  .errors = channels[STDERR_FILENO][0]};
    if (error)
        close_channels(unpacker);
    return error;
}

static bool may_try_again(ssize_t size)
{
    return size < 0 && (errno == EAGAIN || errno == EINTR);
}

/* Closes the channel at its end. */
static size_t receive(int *channel, char *at, size_t room)
{
    const ssize_t size = read(*channel, at, room);
    if (size <= 0 && !may_try_again(size))
        close_end(channel);
    return size > 0 ? (size_t)size : 0;
}

static void receive_errors(struct unpacker *unpacker)
{
    char text[sizeof unpacker->said];
    const size_t size =
        qs_min(receive(&unpacker->errors, text, sizeof text), sizeof text - 1 - unpacker->said_size);
    memcpy(unpacker->said + unpacker->said_size, text, size);
    unpacker->said_size += size;
}

/* A program that has given up takes no more, and its status says why. */
static void feed(struct unpacker *unpacker, struct qs_span *input)
{
    const ssize_t size = send_quietly(unpacker->feed, *input);
    if (size >= 0)
        *input = qs_skip(*input, (size_t)size);
    else if (!may_try_again(size))
        close_end(&unpacker->feed);
}

enum unpacker_status unpacker_run(struct unpacker *unpacker, struct qs_span *input, int source, char **at,
                                  const char *enough, const char *end)
{
    enum { OUTPUT, ERRORS, FEED, SOURCE, STOP, TOTAL };
    while (unpacker->output >= 0 || unpacker->errors >= 0) {
        struct pollfd waits[TOTAL] = {
            [OUTPUT] = {unpacker->output, POLLIN, 0},
            [ERRORS] = {unpacker->errors, POLLIN, 0},
            [FEED] = {input->size > 0 ? unpacker->feed : -1, POLLOUT, 0},
            [SOURCE] = {input->size == 0 && unpacker->feed >= 0 ? source : -1, POLLIN, 0},
            [STOP] = {stop_descriptor(), POLLIN, 0},
        };
        if (*at == end || poll(waits, TOTAL, *at < enough ? -1 : 0) == 0 || is_stop_requested())
            return UNPACKER_PAUSED;
        if (waits[SOURCE].revents)
            return UNPACKER_NEEDS_INPUT;
        if (waits[FEED].revents)
            feed(unpacker, input);
        if (waits[OUTPUT].revents)
            *at += receive(&unpacker->output, *at, (size_t)(end - *at));
        if (waits[ERRORS].revents)
            receive_errors(unpacker);
    }
    return UNPACKER_ENDED;
}

void unpacker_end_input(struct unpacker *unpacker)
{
    close_end(&unpacker->feed);
}

/* Returns whether it succeeded. */
static bool wait_for_end(struct unpacker *unpacker)
{
    int status = -1;
    close_channels(unpacker);
    while (waitpid(unpacker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    unpacker->process = 0;
    return status == 0;
}

bool unpacker_finish(struct unpacker *unpacker, char detail[LONGEST_DETAIL])
{
    const char *reason = unpacker->said + strspn(unpacker->said, "\r\n ");
    (void)snprintf(detail, LONGEST_DETAIL, "%.*s", (int)strcspn(reason, "\r\n"), reason);
    /* bzip2 drops what follows its streams, and only warns. */
    return wait_for_end(unpacker) && !strstr(reason, "trailing garbage");
}

void unpacker_abandon(struct unpacker *unpacker)
{
    if (unpacker->process == 0)
        return;
    (void)kill(unpacker->process, SIGKILL);
    wait_for_end(unpacker);
}
