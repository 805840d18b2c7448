/* Recognises compressed data, tar and UTF-16 by the first bytes of an input or a line. */
#ifndef QS_SIGNATURE_H
#define QS_SIGNATURE_H

#include "codec/simd/kernels.h"

enum signature_kind {
    SIGNATURE_GZIP = 1,
    SIGNATURE_HAS_UNPACKER = 2, /* a program with the format's name */
    SIGNATURE_OTHER_COMPRESSION = 4,
    SIGNATURE_TAR = 8,
    SIGNATURE_UTF8_MARK = 16,
    SIGNATURE_UTF16_MARK = 32,
    SIGNATURE_UNMARKED_UTF16 = 64,

    SIGNATURE_UNPACKED = SIGNATURE_GZIP | SIGNATURE_HAS_UNPACKER,
    SIGNATURE_COMPRESSED = SIGNATURE_UNPACKED | SIGNATURE_OTHER_COMPRESSION,
};

/* Only that of tar does not stand at the very start. */
enum { LONGEST_SIGNATURE = 16, TAR_SIGNATURE_OFFSET = 257 };

struct signature {
    enum signature_kind kind;
    struct qs_span pattern;
    const char *format;
    const char *unpacker;
};

/* Returns the signature that `start` has, or NULL. `kinds` are ORed. `*needs_more` says that more bytes
 * could change the answer. */
const struct signature *find_signature(struct qs_span start, unsigned kinds, bool *needs_more);

/* Adds the first byte of each compressed stream to the first set, and the second to the second. */
void add_compressed_starts(struct qs_set starts[2]);

/* Looks for a compressed stream right after an LF of the padded `text`. If there is one, `text` is cut short
 * before it. */
const struct signature *find_compressed_line(const struct qs_kernels *kernels, struct qs_span *text);

#endif
