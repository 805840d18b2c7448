/* Text that is followed by QS_PADDING readable bytes, so that a loop can load whole vectors.
 *
 * Text enters the codec as this type. Any part of it is padded too, so inner functions take plain spans. */
#ifndef QS_PADDED_H
#define QS_PADDED_H

#include "codec/base/buffer.h"

struct qs_padded {
    struct qs_span span;
};

/* The caller vouches for the padding. A build without optimisation, or with QS_CHECK_PADDING, reads
 * all of it, so that AddressSanitizer or valgrind reports a wrong claim where it is made. */
static inline struct qs_padded qs_assume_padded(struct qs_span text)
{
#if defined QS_CHECK_PADDING || !defined __OPTIMIZE__
    for (size_t i = 0; i < QS_PADDING; i++)
        (void)((const volatile char *)qs_end(text))[i];
#endif
    return (struct qs_padded){text};
}

/* Good until the buffer next grows. */
static inline struct qs_padded qs_padded_contents(const struct qs_buffer *buffer)
{
    return qs_assume_padded(qs_contents(buffer));
}

#endif
