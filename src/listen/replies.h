/* Every reply that the server can give. None holds anything from a request, so each is written once
 * and shared, and a reply that is unsent takes one byte. */
#ifndef QS_REPLIES_H
#define QS_REPLIES_H

#include "codec/base/buffer.h"

enum reply {
    REPLY_OK,
    REPLY_CONTINUE,
    REPLY_NO_CONTENT,
    REPLY_BAD_REQUEST,
    REPLY_NOT_FOUND,
    REPLY_TIMEOUT,
    REPLY_BODY_TOO_LARGE,
    REPLY_URL_TOO_LONG,
    REPLY_WRONG_TYPE,
    REPLY_WRONG_EXPECTATION,
    REPLY_HEAD_TOO_LARGE,
    REPLY_UNAVAILABLE,
    REPLY_COUNT
};

/* What a request gets. Only a refusal has a reason. */
struct decision {
    enum reply reply;
    const char *reason;
};

struct replies {
    struct qs_buffer texts[2 * REPLY_COUNT];
};

/* `keep_alive` is in milliseconds, or 0 for no limit. Returns false if memory ran out. */
bool replies_init(struct replies *replies, struct qs_span body, uint64_t keep_alive);
void replies_free(struct replies *replies);

/* The three digits of its status. */
struct qs_span reply_status(enum reply reply);

/* The last reply on a connection says that it closes. */
static inline char reply_code(enum reply reply, bool is_last)
{
    return (char)(2 * reply + is_last);
}

static inline const struct qs_buffer *reply_text(const struct replies *replies, char code)
{
    return &replies->texts[(size_t)code];
}

#endif
