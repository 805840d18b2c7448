#include "cli/input.h"

#include "cli/output.h"
#include "codec/text/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 64 << 10,
    WIDE_PIPE = 256 << 10,
    LONG_INPUT = 1 << 20,
    BYTES_IN_MILLISECOND = 256 << 10, /* roughly the least that a reader gets through */
};

static bool wait_for_input(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

/* A pipe that holds only one block makes its two ends take turns. The system limits each user's pipe
 * memory, so only a long input asks for more. */
static void widen_pipes(void)
{
#ifdef F_SETPIPE_SZ
    for (int descriptor = STDIN_FILENO; descriptor <= STDOUT_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETPIPE_SZ) < WIDE_PIPE)
            (void)fcntl(descriptor, F_SETPIPE_SZ, WIDE_PIPE);
#endif
}

void input_read(struct input *input)
{
    output_flush();
    struct qs_buffer *buffer = &input->buffer;
    if (input->used > 0) {
        buffer->size -= input->used;
        memmove(buffer->data, buffer->data + input->used, buffer->size);
        input->used = 0;
    }
    char *at = qs_reserve(buffer, BLOCK_SIZE);
    if (!at)
        quit_out_of_memory();

    ssize_t size;
    while ((size = read(STDIN_FILENO, at, BLOCK_SIZE)) < 0) {
        if (errno == EAGAIN)
            wait_for_input(-1);
        else if (errno != EINTR)
            quit(EXIT_FAILED, "cannot read stdin: %s", strerror(errno));
    }
    at[size] = '\0';
    qs_commit(buffer, at + size);
    input->ended = size == 0;
    if (input->total < LONG_INPUT && (input->total += (size_t)size) >= LONG_INPUT)
        widen_pipes();
}

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Stops at twice the size, or after about as long as going over it again would take. */
void input_read_plenty(struct input *input)
{
    size_t before = input_pending(input).size;
    size_t enough = qs_min(2 * before, QS_MAX_RECORD + 1);
    input_read(input);
    if (input_pending(input).size >= enough)
        return;
    long long deadline = milliseconds_now() + (long long)(before / BYTES_IN_MILLISECOND);
    while (!input->ended && input_pending(input).size < enough) {
        long long left = deadline - milliseconds_now();
        if (!wait_for_input(left > 0 ? (int)left : 0))
            return;
        input_read(input);
    }
}

static bool may_become_bom(struct qs_span start)
{
    return start.size < 3 && (qs_starts_with(QS_UTF8_BOM, start) || qs_equal(start, QS_LITERAL("\xFF")) ||
                              qs_equal(start, QS_LITERAL("\xFE")));
}

/* Such a file would be read as one long record. A CR at the very end may be half of a CRLF. */
static bool seems_to_end_lines_in_cr(struct qs_span start)
{
    return !qs_holds_byte(start, '\n') && qs_find_byte(start, '\r') + 1 < start.size;
}

void input_open(struct input *input, bool is_text)
{
    *input = (struct input){0};
    if (isatty(STDIN_FILENO))
        note("reading from the terminal; Ctrl-D ends the input");
    do
        input_read(input);
    while (is_text && !input->ended && may_become_bom(input_pending(input)));

    if (is_text && qs_starts_with(input_pending(input), QS_UTF8_BOM))
        input->used = QS_UTF8_BOM.size;
    else if (is_text && qs_starts_with_utf16_bom(input_pending(input)))
        quit(EXIT_REFUSED, "line 1: the input is UTF-16; convert it first, with: iconv -f UTF-16 -t UTF-8");
    if (is_text && seems_to_end_lines_in_cr(input_pending(input)))
        note("line 1: note: a CR alone is data; if it ends lines here, convert them with: tr '\\r' '\\n'");
}

void input_close(struct input *input)
{
    qs_buffer_free(&input->buffer);
}
