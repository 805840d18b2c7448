#include "listen/replies.h"

#include "codec/base/ascii.h"

static const char *const status_lines[REPLY_COUNT] = {
    [REPLY_OK] = "200 OK",
    [REPLY_CONTINUE] = "100 Continue",
    [REPLY_NO_CONTENT] = "204 No Content",
    [REPLY_BAD_REQUEST] = "400 Bad Request",
    [REPLY_NOT_FOUND] = "404 Not Found",
    [REPLY_TIMEOUT] = "408 Request Timeout",
    [REPLY_BODY_TOO_LARGE] = "413 Content Too Large",
    [REPLY_URL_TOO_LONG] = "414 URI Too Long",
    [REPLY_WRONG_TYPE] = "415 Unsupported Media Type",
    [REPLY_WRONG_EXPECTATION] = "417 Expectation Failed",
    [REPLY_HEAD_TOO_LARGE] = "431 Request Header Fields Too Large",
    [REPLY_UNAVAILABLE] = "503 Service Unavailable",
};

static void append_line(struct qs_buffer *out, const char *line)
{
    qs_append(out, qs_string(line));
    qs_append(out, QS_LITERAL("\r\n"));
}

static void append_number_line(struct qs_buffer *out, const char *start, uint64_t number)
{
    char digits[QS_NUMBER_ROOM + 1] = {0};
    qs_put_number(digits, (uint32_t)number);
    qs_append(out, qs_string(start));
    append_line(out, digits);
}

static void append_headers(struct qs_buffer *out, enum reply reply, size_t body_size, bool is_last,
                           uint64_t keep_alive)
{
    if (reply == REPLY_OK)
        append_line(out, "Content-Type: text/plain; charset=utf-8");
    if (reply != REPLY_NO_CONTENT)
        append_number_line(out, "Content-Length: ", body_size);
    append_line(out, "Cache-Control: no-store"); /* a request that a cache answers gives no record */
    append_line(out, is_last ? "Connection: close" : "Connection: keep-alive");
    if (!is_last && keep_alive > 0)
        append_number_line(out, "Keep-Alive: timeout=", keep_alive / 1000);
}

static bool write_reply(struct replies *replies, enum reply reply, struct qs_span body, bool is_last,
                        uint64_t keep_alive)
{
    struct qs_buffer *out = &replies->texts[(size_t)reply_code(reply, is_last)];
    qs_append(out, QS_LITERAL("HTTP/1.1 "));
    append_line(out, status_lines[reply]);
    if (reply != REPLY_CONTINUE)
        append_headers(out, reply, body.size, is_last, keep_alive);
    append_line(out, "");
    qs_append(out, body);
    return !out->failed;
}

bool replies_init(struct replies *replies, struct qs_span body, uint64_t keep_alive)
{
    *replies = (struct replies){0};
    for (enum reply reply = 0; reply < REPLY_COUNT; reply++) {
        struct qs_span text = reply == REPLY_OK ? body : QS_LITERAL("");
        if (!write_reply(replies, reply, text, false, keep_alive) ||
            !write_reply(replies, reply, text, true, keep_alive))
            return false;
    }
    return true;
}

void replies_free(struct replies *replies)
{
    for (size_t i = 0; i < sizeof replies->texts / sizeof *replies->texts; i++)
        qs_buffer_free(&replies->texts[i]);
}

struct qs_span reply_status(enum reply reply)
{
    return (struct qs_span){status_lines[reply], 3};
}
