/* The syntax of HTTP headers, and the meaning of those that affect how a request is handled. */
#ifndef QS_HEADERS_H
#define QS_HEADERS_H

#include "codec/base/span.h"

struct header {
    struct qs_span name, value;
};

/* Takes the first header off `*list`, in which a NUL follows each name and each value. Returns false
 * at the end. */
bool headers_next(struct qs_span *list, struct header *header);

/* Ignores ASCII case. */
bool header_is_named(struct header header, const char *lower_case_name);

/* Reads "NAME: VALUE". Returns false if there is no colon, or a byte that HTTP does not allow. */
bool header_parse(struct qs_span line, struct header *header);

struct header_summary {
    unsigned hosts;
    bool has_invalid_host;
    bool has_form_type, has_other_type;
    bool has_content_encoding;
    bool is_chunked, has_other_transfer_encoding;
    bool expects_continue, expects_other;
};

struct header_summary headers_summarize(struct qs_span list);

#endif
