#include "listen/replies.h"

#define EPOCH_DATE "Thu, 01 Jan 1970 00:00:00 GMT"
enum { DATE_SIZE = sizeof EPOCH_DATE - 1 };

unsigned reply_status(enum reply reply)
{
    static const unsigned statuses[REPLY_COUNT] = {
        [REPLY_CONTINUE] = 100,       [REPLY_OPTIONS] = 204,      [REPLY_NO_CONTENT] = 204,
        [REPLY_BAD_REQUEST] = 400,    [REPLY_NOT_FOUND] = 404,    [REPLY_TIMEOUT] = 408,
        [REPLY_BODY_TOO_LARGE] = 413, [REPLY_URL_TOO_LONG] = 414, [REPLY_WRONG_EXPECTATION] = 417,
        [REPLY_HEAD_TOO_LARGE] = 431, [REPLY_UNAVAILABLE] = 503,
    };
    return statuses[reply];
}

/* HTTP allows an empty phrase, which the rarer statuses get. */
static const char *reason_phrase(unsigned status)
{
    static const struct {
        unsigned status;
        const char *phrase;
    } phrases[] = {
        {100, "Continue"},
        {200, "OK"},
        {201, "Created"},
        {202, "Accepted"},
        {204, "No Content"},
        {301, "Moved Permanently"},
        {302, "Found"},
        {303, "See Other"},
        {304, "Not Modified"},
        {307, "Temporary Redirect"},
        {308, "Permanent Redirect"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {408, "Request Timeout"},
        {410, "Gone"},
        {413, "Content Too Large"},
        {414, "URI Too Long"},
        {417, "Expectation Failed"},
        {429, "Too Many Requests"},
        {431, "Request Header Fields Too Large"},
        {500, "Internal Server Error"},
        {502, "Bad Gateway"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++)
        if (phrases[i].status == status)
            return phrases[i].phrase;
    return "";
}

bool reply_reserves_header(struct header header)
{
    static const char *const names[] = {"connection", "content-length", "date", "keep-alive",
                                        "transfer-encoding"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (header_is_named(header, names[i]))
            return true;
    return false;
}

static void append_line(struct qs_buffer *out, const char *line)
{
    qs_append(out, qs_string(line));
    qs_append(out, QS_LITERAL("\r\n"));
}

static void append_number(struct qs_buffer *out, const char *before, uint64_t number, const char *after)
{
    qs_append(out, qs_string(before));
    qs_append_number(out, number);
    qs_append(out, qs_string(after));
}

static bool has_header(const struct reply_config *config, const char *name)
{
    for (size_t i = 0; i < config->header_count; i++)
        if (header_is_named(config->headers[i], name))
            return true;
    return false;
}

static void append_headers(struct qs_buffer *out, const struct reply_config *config, bool is_last,
                           uint64_t keep_alive)
{
    if (config->body.size > 0 && !has_header(config, "content-type"))
        append_line(out, "Content-Type: text/plain; charset=utf-8");
    if (config->status != 204 && config->status != 304)
        append_number(out, "Content-Length: ", config->body.size, "\r\n");
    if (!has_header(config, "cache-control"))
        append_line(out, "Cache-Control: no-store"); /* a request that a cache answers gives no record */
    append_line(out, is_last ? "Connection: close" : "Connection: keep-alive");
    if (!is_last && keep_alive > 0)
        append_number(out, "Keep-Alive: timeout=", keep_alive / 1000, "\r\n");
    for (size_t i = 0; i < config->header_count; i++) {
        qs_append(out, config->headers[i].name);
        qs_append(out, QS_LITERAL(": "));
        qs_append(out, config->headers[i].value);
        append_line(out, "");
    }
}

static bool build_reply(struct reply_text *text, const struct reply_config *config, bool is_last,
                        uint64_t keep_alive)
{
    struct qs_buffer *out = &text->bytes;
    append_number(out, "HTTP/1.1 ", config->status, " ");
    append_line(out, reason_phrase(config->status));
    if (config->status >= 200) {
        qs_append(out, QS_LITERAL("Date: " EPOCH_DATE));
        text->date_end = out->size;
        append_line(out, "");
        append_headers(out, config, is_last, keep_alive);
    }
    append_line(out, "");
    qs_append(out, config->body);
    return !out->failed;
}

/* The part of the user's choices that applies to this reply. */
static struct reply_config config_for(enum reply reply, struct reply_config config)
{
    if (reply != REPLY_RECORDED)
        config.status = reply_status(reply);
    if (reply != REPLY_RECORDED || !status_allows_body(config.status))
        config.body.size = 0;
    if (reply != REPLY_RECORDED && reply != REPLY_OPTIONS)
        config.header_count = 0;
    return config;
}

bool replies_init(struct replies *replies, const struct reply_config *config, uint64_t keep_alive)
{
    *replies = (struct replies){0};
    for (enum reply reply = 0; reply < REPLY_COUNT; reply++) {
        struct reply_config own = config_for(reply, *config);
        for (int is_last = 0; is_last <= 1; is_last++)
            if (!build_reply(&replies->texts[(size_t)reply_code(reply, is_last)], &own, is_last, keep_alive))
                return false;
    }
    return true;
}

void replies_free(struct replies *replies)
{
    for (size_t i = 0; i < sizeof replies->texts / sizeof *replies->texts; i++)
        qs_buffer_free(&replies->texts[i].bytes);
}

/* `listen` sets no locale, so strftime gives the English names that HTTP needs. */
void replies_set_date(struct replies *replies, time_t now)
{
    struct tm parts;
    char date[DATE_SIZE + 1];
    if (now == replies->date || !gmtime_r(&now, &parts) ||
        strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT", &parts) != DATE_SIZE)
        return;
    replies->date = now;
    for (size_t i = 0; i < sizeof replies->texts / sizeof *replies->texts; i++) {
        struct reply_text *text = &replies->texts[i];
        if (text->date_end > 0)
            memcpy(text->bytes.data + text->date_end - DATE_SIZE, date, DATE_SIZE);
    }
}
