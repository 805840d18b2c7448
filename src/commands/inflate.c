#include "commands/inflate.h"

#include "codec/base/buffer.h"
#include "pipeline/gzip.h"
#include "pipeline/unpacker.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static char *by_library(struct qs_span member, char *at, const char *end)
{
    struct gzip *gzip = gzip_new();
    if (gzip)
        (void)gzip_inflate(gzip, &member, &at, end);
    free(gzip);
    return at;
}

/* The unpacker asks for more input once its source is ready, as /dev/null always is. */
static char *by_program(struct qs_span member, char *at, const char *end)
{
    struct unpacker unpacker = {0};
    const int source = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return at;
    if (unpacker_start(&unpacker, "gzip") == 0) {
        while (unpacker_run(&unpacker, &member, source, &at, end, end) == UNPACKER_NEEDS_INPUT)
            unpacker_end_input(&unpacker);
        unpacker_abandon(&unpacker);
    }
    (void)close(source);
    return at;
}

/* It becomes a gzip member whose checksum is wrong, which shows only after all has been unpacked. */
char *inflate_raw(struct qs_span packed, char *at, const char *end)
{
    struct qs_buffer member = {0};
    qs_append(&member, QS_LITERAL("\x1F\x8B\x08\0\0\0\0\0\0\x03"));
    qs_append(&member, packed);
    qs_append(&member, QS_LITERAL("\0\0\0\0\0\0\0\0"));
    if (!member.failed)
        at = can_inflate() ? by_library(qs_contents(&member), at, end)
                           : by_program(qs_contents(&member), at, end);
    qs_buffer_free(&member);
    return at;
}
