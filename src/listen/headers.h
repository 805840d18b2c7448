/* What the few headers that matter say, learnt as they go by in pieces. No header is kept. */
#ifndef QS_HEADERS_H
#define QS_HEADERS_H

#include "codec/base/span.h"

#include <stdint.h>

/* The start of a name or value, in lower case: enough to tell whether it is one that we know. */
struct header_text {
    char bytes[47];
    uint8_t size;
};

/* All zeros is a request with no headers yet. */
struct headers {
    struct header_text name, value; /* of the one being read */

    unsigned hosts;
    bool has_form_type, has_other_type;
    bool has_content_encoding;
    bool is_chunked, has_other_transfer_encoding;
    bool expects_continue, expects_other;
};

void header_text_add(struct header_text *text, struct qs_span piece);

/* Takes in the header whose name and value are now whole, and makes ready for the next. */
void headers_end_one(struct headers *headers);

#endif
