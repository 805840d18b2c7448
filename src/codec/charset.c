#include "codec/charset.h"

#include <errno.h>

#define FAILED ((size_t)-1)

/* More than any one character, or the return to the first shift state, can take. */
enum { CHARACTER_ROOM = 64 };

/* With `in` NULL, writes what the converter still holds. */
static size_t convert_into(iconv_t converter, struct qs_span *in, struct qs_buffer *out)
{
    size_t room = CHARACTER_ROOM + (in ? 2 * in->size : 0);
    char *at = qs_reserve(out, room);
    if (!at) {
        errno = ENOMEM;
        return FAILED;
    }
    char *source = in ? (char *)in->data : NULL;
    size_t result = iconv(converter, in ? &source : NULL, in ? &in->size : NULL, &at, &room);
    if (in)
        in->data = source;
    qs_commit(out, at);
    return result;
}

bool qs_charset_convert(const struct qs_charset *charset, struct qs_span *text, struct qs_buffer *out)
{
    size_t result;
    do
        result = convert_into(charset->converter, text, out);
    while (result == FAILED && errno == E2BIG);
    /* A count above 0 is of characters that the C library swapped for others. */
    return result == 0 && convert_into(charset->converter, NULL, out) == 0;
}

void qs_charset_reset(const struct qs_charset *charset)
{
    iconv(charset->converter, NULL, NULL, NULL, NULL);
}

static bool convert_whole(const struct qs_charset *charset, struct qs_span text, struct qs_buffer *out)
{
    out->size = 0;
    if (qs_charset_convert(charset, &text, out))
        return true;
    qs_charset_reset(charset);
    return false;
}

enum qs_status qs_convert_changing(const struct qs_charset *charset, struct qs_span *text,
                                   struct qs_buffer *scratch)
{
    if (!convert_whole(charset, *text, scratch))
        return scratch->failed ? QS_NO_MEMORY : QS_CANNOT_CONVERT;
    *text = qs_contents(scratch);
    return QS_OK;
}

bool qs_charset_open(struct qs_charset *charset, const char *from, const char *to)
{
    *charset = (struct qs_charset){.converter = iconv_open(to, from)};
    if ((intptr_t)charset->converter == -1)
        return false;

    struct qs_buffer converted = {0};
    qs_set_add_range(&charset->changing, 0x80, 0xFF);
    for (unsigned code = 0; code < 0x80; code++) {
        char byte = (char)code;
        struct qs_span alone = {&byte, 1};
        if (!convert_whole(charset, alone, &converted) || !qs_equal(alone, qs_contents(&converted)))
            qs_set_add(&charset->changing, byte);
    }
    qs_buffer_free(&converted);
    return true;
}
