#include "cli/report.h"

#include "cli/write.h"
#include "codec/text/quote.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DESCRIBED_REFUSALS = 10, LONGEST_QUOTE = 60, LONGEST_MESSAGE = 1024 };

static enum exit_status highest_status;
static size_t refusals;

const char *quoted(struct qs_span text)
{
    static struct qs_buffer buffers[2];
    static size_t turn;
    struct qs_buffer *out = &buffers[turn++ % 2];
    size_t size = qs_min(text.size, LONGEST_QUOTE);
    while (size < text.size && size > LONGEST_QUOTE - 3 && (text.data[size] & 0xC0) == 0x80)
        size--; /* so as not to cut a character */

    out->size = 0;
    qs_append_quoted(out, qs_first(text, size), true);
    if (size < text.size)
        qs_append(out, QS_LITERAL("..."));
    qs_append_byte(out, '\0');
    if (out->failed)
        return "it";
    return out->data + !strchr(out->data, '\\'); /* with nothing escaped, it needs no $ */
}

/* One write, so that the line is not torn by another program's. */
static void say(const char *format, va_list values)
{
    char line[LONGEST_MESSAGE] = "qs: ";
    size_t size = strlen(line);
    (void)vsnprintf(line + size, sizeof line - size, format, values);
    size = strlen(line);
    line[size] = '\n';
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

bool count_refusal(void)
{
    raise_status(EXIT_REFUSED);
    return ++refusals <= DESCRIBED_REFUSALS;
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
