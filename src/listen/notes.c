#include "listen/notes.h"

#include "codec/text/quote.h"

#include <stdio.h>

enum { MAX_BUFFERED = 1 << 20, MAX_SHOWN_PATH = 60 };

/* Ends the line that began at `start`, or drops it if the buffer is full. */
static void end_line(struct notes *notes, size_t start, const char *message)
{
    qs_append(&notes->text, qs_string(message));
    qs_append_byte(&notes->text, '\n');
    if (notes->text.failed || start > MAX_BUFFERED) {
        notes->text.size = start;
        notes->text.failed = false;
        notes->dropped++;
    }
}

void notes_add(struct notes *notes, const char *message)
{
    size_t start = notes->text.size;
    qs_append(&notes->text, QS_LITERAL("qs: "));
    end_line(notes, start, message);
}

static void append_path(struct qs_buffer *out, struct qs_span path)
{
    struct qs_span shown = qs_first(path, qs_min(path.size, MAX_SHOWN_PATH));
    if (qs_harms_terminal(shown))
        qs_append_quoted(out, shown, true);
    else
        qs_append(out, shown);
    if (shown.size < path.size)
        qs_append(out, QS_LITERAL("..."));
}

static void append_request(struct qs_buffer *out, const struct request *request)
{
    if (request->phase >= IN_HEADERS) {
        qs_append(out, request_method(request));
        qs_append_byte(out, ' ');
        append_path(out, request_path(request));
    } else {
        qs_append(out, QS_LITERAL("a request"));
    }
    qs_append(out, QS_LITERAL(": "));
}

void notes_add_about(struct notes *notes, const struct request *request, const char *message)
{
    size_t start = notes->text.size;
    qs_append(&notes->text, QS_LITERAL("qs: "));
    append_request(&notes->text, request);
    end_line(notes, start, message);
}

void notes_add_refusal(struct notes *notes, const struct request *request, struct decision decision)
{
    size_t start = notes->text.size;
    char prefix[32];
    (void)snprintf(prefix, sizeof prefix, "qs: %u for ", reply_status(decision.reply));
    qs_append(&notes->text, qs_string(prefix));
    append_request(&notes->text, request);
    end_line(notes, start, decision.reason);
}

void notes_report_dropped(struct notes *notes)
{
    if (notes->dropped == 0)
        return;
    char line[100];
    (void)snprintf(line, sizeof line, "qs: stderr was too slow for %zu more of these notes\n",
                   notes->dropped);
    qs_append(&notes->text, qs_string(line));
    notes->dropped = 0;
}
