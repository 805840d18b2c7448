/* What becomes of bytes that are not text in their encoding. */
#ifndef QS_INVALID_H
#define QS_INVALID_H

#include "codec/base/buffer.h"
#include "codec/text/utf8.h"

enum qs_invalid { QS_INVALID_KEEP, QS_INVALID_REPLACE, QS_INVALID_ERROR };

/* Writes one bad sequence as U+FFFD or as %HH, in up to three bytes for each of its own. */
static inline char *qs_put_invalid(char *at, struct qs_span bytes, enum qs_invalid invalid)
{
    if (invalid == QS_INVALID_REPLACE)
        return qs_put(at, QS_REPLACEMENT_CHARACTER);
    for (size_t i = 0; i < bytes.size; i++) {
        *at = '%';
        at = qs_put_hex(at + 1, bytes.data[i]);
    }
    return at;
}

#endif
