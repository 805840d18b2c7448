/* The little that qs knows of URLs, and of the request lines that hold them in logs. */
#ifndef QS_URL_H
#define QS_URL_H

#include "codec/base/span.h"

/* Whether `text` starts with / or with scheme://. The scheme may hold colons, as in jdbc:mysql://. */
bool qs_starts_like_url(struct qs_span text);

/* Finds the URL in the first request line, such as "GET /s?q=1 HTTP/1.1". It may hold spaces. */
bool qs_find_request_url(struct qs_span line, struct qs_span *url);

#endif
