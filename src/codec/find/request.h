/* The request lines in logs, such as "GET /s?q=1 HTTP/1.1". */
#ifndef QS_FIND_REQUEST_H
#define QS_FIND_REQUEST_H

#include "codec/simd/kernels.h"

struct qs_request {
    struct qs_span method;
    struct qs_span target; /* it may hold blanks */
    const char *end;       /* after the protocol, and the closing quote */
    bool has_protocol;     /* or part of one: else nothing but the quote shows where the target ends */
    bool is_plain;         /* the target is known to hold no # ; or \, so no fragment and no escapes */
};

/* The first request line in quotes, or else the first. `line` is padded. */
bool qs_find_request(const struct qs_kernels *kernels, struct qs_span line, struct qs_request *request);

/* Between the brackets of a common or combined log line, as in 02/Jan/2027:10:00:00 +0000. Empty for any
 * other line. */
struct qs_span qs_common_log_time(struct qs_span line);

/* The first absolute URL in quotes, without them. If there is none, the empty end of `text`. */
struct qs_span qs_find_quoted_url(struct qs_span text);

#endif
