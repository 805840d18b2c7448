/* The little that qs knows of URLs, and of the request lines that hold them in logs. */
#ifndef QS_URL_H
#define QS_URL_H

#include "codec/base/span.h"

/* Whether `text` starts with / or with scheme://. The scheme may hold colons, as in jdbc:mysql://. */
bool qs_starts_like_url(struct qs_span text);

/* A quick test for the commonest of those. */
static inline bool qs_starts_like_web_url(struct qs_span text)
{
    return text.size >= 8 && (memcmp(text.data, "https://", 8) == 0 || memcmp(text.data, "http://", 7) == 0);
}

/* Finds the URL in the first request line, such as "GET /s?q=1 HTTP/1.1". It may hold spaces. */
bool qs_find_request_url(struct qs_span line, struct qs_span *url);

#endif
