/* Inflates a gzip stream of one or more members. It does no I/O. */
#ifndef QS_GZIP_H
#define QS_GZIP_H

#include "codec/base/span.h"

#ifdef HAVE_ISAL
enum { CAN_INFLATE = true };
#else
enum { CAN_INFLATE = false };
#endif

enum gzip_status {
    GZIP_OUTPUT_FULL,
    GZIP_NEEDS_INPUT,
    GZIP_MAY_END, /* it needs input too, but is between members */
    GZIP_DAMAGED,
};

struct gzip;

/* Returns NULL if memory runs out. The caller frees it with free(). */
struct gzip *gzip_new(void);

/* Takes what it uses off the front of `*input`, writes from `*at` on, and moves that. */
enum gzip_status gzip_inflate(struct gzip *gzip, struct qs_span *input, char **at, const char *end);

#endif
