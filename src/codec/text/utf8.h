/* UTF-8, a character at a time. The kernels check whole texts; this deals with what they stop at. */
#ifndef QS_UTF8_H
#define QS_UTF8_H

#include "codec/base/span.h"

#include <stdint.h>

#define QS_UTF8_BOM QS_LITERAL("\xEF\xBB\xBF")
#define QS_REPLACEMENT_CHARACTER QS_LITERAL("\xEF\xBF\xBD")

struct qs_character {
    size_t size; /* if not valid, of the bytes that the URL Standard replaces with one U+FFFD */
    bool valid;
};

/* `text` is not empty. */
struct qs_character qs_first_character(struct qs_span text);

/* The code of the C0 control, DEL or C1 control that `text` starts with, or -1. */
int qs_control_code(struct qs_span text);

/* Writes up to four bytes, and returns their end. */
char *qs_put_utf8(char *at, uint32_t code);

static inline bool qs_starts_with_utf16_bom(struct qs_span text)
{
    return qs_starts_with(text, QS_LITERAL("\xFF\xFE")) || qs_starts_with(text, QS_LITERAL("\xFE\xFF"));
}

#endif
