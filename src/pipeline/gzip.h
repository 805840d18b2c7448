/* Inflates a gzip stream of one or more members. It does no I/O. */
#ifndef QS_GZIP_H
#define QS_GZIP_H

#include "codec/base/span.h"

enum gzip_status {
    GZIP_OUTPUT_FULL,
    GZIP_NEEDS_INPUT,
    GZIP_MAY_END, /* it needs input too, but is between members */
    GZIP_DAMAGED,
};

struct gzip;

/* Loads ISA-L, at the first call. Unless this returns true, the rest must not be called. */
bool can_inflate(void);

/* Returns NULL if memory runs out. The caller frees it with free(). */
struct gzip *gzip_new(void);

/* Takes what it uses off the front of `*input`, writes from `*at` on, and moves that. */
enum gzip_status gzip_inflate(struct gzip *gzip, struct qs_span *input, char **at, const char *end);

#endif
