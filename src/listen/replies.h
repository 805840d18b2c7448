/* Every reply that the server can give. None holds anything from a request, so each is built once and
 * shared, and an unsent reply takes one byte: its code. */
#ifndef QS_REPLIES_H
#define QS_REPLIES_H

#include "codec/base/buffer.h"
#include "listen/headers.h"

#include <time.h>

enum reply {
    REPLY_RECORDED,
    REPLY_CONTINUE,
    REPLY_OPTIONS,
    REPLY_NO_CONTENT,
    REPLY_BAD_REQUEST,
    REPLY_NOT_FOUND,
    REPLY_TIMEOUT,
    REPLY_BODY_TOO_LARGE,
    REPLY_URL_TOO_LONG,
    REPLY_WRONG_EXPECTATION,
    REPLY_HEAD_TOO_LARGE,
    REPLY_UNAVAILABLE,
    REPLY_COUNT
};

/* The reply that a request gets. Only a refusal has a reason. */
struct decision {
    enum reply reply;
    const char *reason;
};

/* The user's choices for REPLY_RECORDED. */
struct reply_config {
    unsigned status; /* 200 to 599 */
    struct qs_span body;
    const struct header *headers; /* REPLY_OPTIONS has them too. None is reserved */
    size_t header_count;
};

/* Whether only the server may write this header. */
bool reply_reserves_header(struct header header);

static inline bool status_allows_body(unsigned status)
{
    return status >= 200 && status != 204 && status != 205 && status != 304;
}

/* The most that a status line and a Date header take together. */
enum { MAX_DATE_END = 88 };

struct reply_text {
    struct qs_buffer bytes;
    size_t date_end; /* the bytes from here on never change */
};

struct replies {
    struct reply_text texts[2 * REPLY_COUNT];
    time_t date;
};

/* `keep_alive` is in milliseconds, or 0 for no limit. Returns false if memory ran out. */
bool replies_init(struct replies *replies, const struct reply_config *config, uint64_t keep_alive);
void replies_free(struct replies *replies);

/* Rewrites each Date header in place, if the second has changed. */
void replies_set_date(struct replies *replies, time_t now);

/* The status of any reply but REPLY_RECORDED. */
unsigned reply_status(enum reply reply);

/* The last reply on a connection says that it closes. */
static inline char reply_code(enum reply reply, bool is_last)
{
    return (char)(2 * reply + is_last);
}

static inline const struct reply_text *reply_text(const struct replies *replies, char code)
{
    return &replies->texts[(size_t)code];
}

#endif
