/* Recognises compressed data and UTF-16 by the first bytes of an input. */
#ifndef QS_SIGNATURE_H
#define QS_SIGNATURE_H

#include "codec/base/span.h"

enum signature_kind {
    SIGNATURE_GZIP = 1,
    SIGNATURE_OTHER_COMPRESSION = 2,
    SIGNATURE_UTF8_MARK = 4,
    SIGNATURE_UTF16_MARK = 8,
    SIGNATURE_UNMARKED_UTF16 = 16,
};

enum { LONGEST_SIGNATURE = 16 };

struct signature {
    enum signature_kind kind;
    struct qs_span pattern;
    const char *format;
    const char *unpacker;
};

/* Returns the signature that `start` has, or NULL. `kinds` are ORed. `*needs_more` says that more bytes
 * could change the answer. */
const struct signature *find_signature(struct qs_span start, unsigned kinds, bool *needs_more);

#endif
