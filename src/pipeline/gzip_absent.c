/* Stands in for gzip.c in a build without ISA-L, where the reader runs the gzip program instead. */
#include "pipeline/gzip.h"

bool can_inflate(void)
{
    return false;
}

struct gzip *gzip_new(void)
{
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
enum gzip_status gzip_inflate(struct gzip *gzip, struct qs_span *input, char **at, const char *end)
{
    (void)gzip, (void)input, (void)at, (void)end;
    return GZIP_DAMAGED;
}
