#include "codec/text/charset.h"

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

static bool open_converter(struct qs_converter *converter)
{
    if (!converter->is_open)
        converter->iconv = iconv_open(converter->charset->to, converter->charset->from);
    return converter->is_open = (intptr_t)converter->iconv != -1;
}

void qs_converter_free(struct qs_converter *converter)
{
    if (converter->is_open)
        iconv_close(converter->iconv);
    converter->is_open = false;
    qs_buffer_free(&converter->converted);
}

bool qs_convert_some(struct qs_converter *converter, struct qs_span *text)
{
    struct qs_buffer *out = &converter->converted;
    if (!open_converter(converter)) {
        out->failed = true;
        return false;
    }
    size_t result;
    do
        result = convert_into(converter->iconv, text, out);
    while (result == FAILED && errno == E2BIG);
    /* A count above 0 is of characters that the C library swapped for others. */
    return result == 0 && convert_into(converter->iconv, NULL, out) == 0;
}

void qs_converter_reset(struct qs_converter *converter)
{
    if (converter->is_open)
        iconv(converter->iconv, NULL, NULL, NULL, NULL);
}

enum qs_status qs_convert_changing(struct qs_converter *converter, struct qs_span *text)
{
    struct qs_span rest = *text;
    converter->converted.size = 0;
    if (!qs_convert_some(converter, &rest)) {
        qs_converter_reset(converter);
        return converter->converted.failed ? QS_NO_MEMORY : QS_CANNOT_CONVERT;
    }
    *text = qs_contents(&converter->converted);
    return QS_OK;
}

bool qs_charset_load(struct qs_charset *charset, const char *name, enum qs_direction direction)
{
    *charset = direction == QS_TO_UTF8 ? (struct qs_charset){.from = name, .to = "UTF-8"}
                                       : (struct qs_charset){.from = "UTF-8", .to = name};
    struct qs_converter converter = {.charset = charset};
    if (!open_converter(&converter))
        return false;

    qs_set_add_range(&charset->changing, 0x80, 0xFF);
    for (unsigned code = 0; code < 0x80; code++) {
        char byte = (char)code;
        struct qs_span converted = {&byte, 1};
        if (qs_convert_changing(&converter, &converted) != QS_OK ||
            !qs_equal(converted, (struct qs_span){&byte, 1}))
            qs_set_add(&charset->changing, byte);
    }
    qs_converter_free(&converter);
    return true;
}
