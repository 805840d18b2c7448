#include "cli/report.h"

#include "codec/text/quote.h"
#include "pipeline/diagnostics.h"
#include "pipeline/write.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LONGEST_QUOTE = 60, LONGEST_ESCAPE = 6, LONGEST_MESSAGE = 8 << 10, LONGEST_STATUS = 79 };

/* Atomic, because any thread may quit when memory runs out. */
static _Atomic enum exit_status highest_status;
static atomic_size_t refusals;

const char *quoted(struct qs_span text)
{
    static _Thread_local char results[2][LONGEST_QUOTE * LONGEST_ESCAPE + sizeof "$''..."];
    static _Thread_local size_t turn;
    size_t size = qs_min(text.size, LONGEST_QUOTE);
    while (size < text.size && size > LONGEST_QUOTE - 3 && (text.data[size] & 0xC0) == 0x80)
        size--; /* so as not to cut a character */

    struct qs_buffer quote = {0};
    qs_append_quoted(&quote, qs_first(text, size), true);
    struct qs_span shown = quote.failed ? QS_LITERAL("it") : qs_contents(&quote);
    if (shown.data[0] == '$' && !qs_holds_byte(shown, '\\'))
        shown = qs_skip(shown, 1); /* with nothing escaped, it needs no $ */
    char *result = results[turn++ % 2];
    (void)snprintf(result, sizeof *results, "%.*s%s", (int)shown.size, shown.data,
                   size < text.size ? "..." : "");
    qs_buffer_free(&quote);
    return result;
}

/* It must not wrap, or it could not be overwritten. The cursor is left at its start, where output belongs. */
void show_status_line(const char *text)
{
    static atomic_int shown_width;
    if (!*text && shown_width == 0)
        return;
    struct winsize window = {0};
    (void)ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const int width = (int)qs_min(strlen(text), window.ws_col > 0 ? qs_min(window.ws_col - 1U, LONGEST_STATUS)
                                                                  : LONGEST_STATUS);
    char line[LONGEST_STATUS + sizeof "\r"];
    (void)snprintf(line, sizeof line, "%-*.*s\r", atomic_exchange(&shown_width, width), width, text);
    (void)write_all(STDERR_FILENO, qs_string(line));
}

/* One write, so that the line is not torn by another program's. */
static void say(const char *format, va_list values)
{
    char line[LONGEST_MESSAGE] = "qs: ";
    size_t size = strlen(line);
    (void)vsnprintf(line + size, sizeof line - size, format, values);
    size = strlen(line);
    line[size] = '\n';
    show_status_line("");
    (void)write_all(STDERR_FILENO, (struct qs_span){line, size + 1});
}

void note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
}

void quit(enum exit_status status, const char *format, ...)
{
    /* exit() may be called only once, so a second thread waits here for the end. */
    static atomic_flag is_quitting = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_quitting))
        pause();

    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    raise_status(status);
    exit((int)final_status());
}

void quit_out_of_memory(void)
{
    quit(EXIT_FAILED, "out of memory");
}

void quit_by_signal(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    exit(EXIT_FAILED);
}

void quit_write_failed(int error)
{
    if (error != EPIPE)
        quit(EXIT_FAILED, "cannot write to stdout: %s", strerror(error));
    /* The signal was being ignored. End as any filter does, so that the shell stays quiet too. */
    quit_by_signal(SIGPIPE);
}

void count_refusals(size_t count)
{
    if (count > 0)
        raise_status(EXIT_REFUSED);
    refusals += count;
}

void raise_status(enum exit_status status)
{
    if (status > highest_status)
        highest_status = status;
}

enum exit_status final_status(void)
{
    if (refusals > DESCRIBED_REFUSALS)
        note("%zu more %s refused, %zu in all", refusals - DESCRIBED_REFUSALS,
             refusals == DESCRIBED_REFUSALS + 1 ? "record was" : "records were", refusals);
    enum exit_status status = highest_status;
    highest_status = EXIT_DONE;
    refusals = 0;
    return status;
}
