/* Base64, in either alphabet. */
#ifndef QS_BASE64_H
#define QS_BASE64_H

#include "codec/base/ascii.h"

/* 0 to 63, or -1. */
static inline int qs_base64_value(char byte)
{
    if (qs_is_letter(byte))
        return qs_is_upper(byte) ? byte - 'A' : byte - 'a' + 26;
    if (qs_is_digit(byte))
        return byte - '0' + 52;
    return byte == '+' || byte == '-' ? 62 : byte == '/' || byte == '_' ? 63 : -1;
}

/* Writes at most text.size bytes, and returns their end; or NULL if the text is not base64. Padding is
 * optional. */
static inline char *qs_put_base64_decoded(char *at, struct qs_span text)
{
    for (size_t padding = 0; padding < 2 && qs_ends_with(text, QS_LITERAL("=")); padding++)
        text.size--;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.size; i++) {
        const int value = qs_base64_value(text.data[i]);
        if (value < 0)
            return NULL;
        bits = bits << 6 | (uint32_t)value;
        if (i % 4 > 0)
            *at++ = (char)(bits >> (6 - 2 * (i % 4)));
    }
    return text.size % 4 == 1 ? NULL : at;
}

#endif
