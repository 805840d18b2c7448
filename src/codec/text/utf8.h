/* UTF-8, a character at a time. The kernels check whole texts; this deals with what they stop at. */
#ifndef QS_UTF8_H
#define QS_UTF8_H

#include "codec/base/span.h"

#include <stdint.h>

#define QS_UTF8_BOM QS_LITERAL("\xEF\xBB\xBF")
#define QS_NO_BREAK_SPACE QS_LITERAL("\xC2\xA0")
#define QS_REPLACEMENT_CHARACTER QS_LITERAL("\xEF\xBF\xBD")

/* UTF-16 writes a code point from QS_SUPPLEMENTARY on as a high surrogate and a low one. */
enum { QS_HIGH_SURROGATE = 0xD800, QS_LOW_SURROGATE = 0xDC00, QS_SUPPLEMENTARY = 0x10000 };

static inline bool qs_is_high_surrogate(uint32_t unit)
{
    return unit >> 10 == QS_HIGH_SURROGATE >> 10;
}

static inline bool qs_is_low_surrogate(uint32_t unit)
{
    return unit >> 10 == QS_LOW_SURROGATE >> 10;
}

static inline uint32_t qs_join_surrogates(uint32_t high, uint32_t low)
{
    return QS_SUPPLEMENTARY + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

struct qs_character {
    size_t size; /* if not valid, of the bytes that the URL Standard replaces with one U+FFFD */
    bool valid;
};

/* `text` is not empty. */
static inline struct qs_character qs_first_character(struct qs_span text)
{
    uint8_t lead = (uint8_t)text.data[0];
    if (lead < 0xC2 || lead > 0xF4)
        return (struct qs_character){1, lead < 0x80};

    size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    /* Narrower ranges for the second byte rule out overlong forms, surrogates and codes too high. */
    uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < size; i++) {
        if (i == text.size || (uint8_t)text.data[i] < least || (uint8_t)text.data[i] > most)
            return (struct qs_character){i, false};
        least = 0x80;
        most = 0xBF;
    }
    return (struct qs_character){size, true};
}

/* `character` is one valid character. */
static inline uint32_t qs_code_point(struct qs_span character)
{
    uint32_t code = (uint8_t)character.data[0] & (character.size == 1 ? 0x7F : 0x7F >> character.size);
    for (size_t i = 1; i < character.size; i++)
        code = code << 6 | (character.data[i] & 0x3F);
    return code;
}

/* The code point of the control that `text` starts with, or -1. The controls are C0, DEL, C1, and the
 * bidirectional embeddings, overrides and isolates, which reorder the text that follows them. */
int qs_control_code(struct qs_span text);

/* The bytes that start a control other than C0. */
#define QS_CONTROL_LEADS "\x7F\xC2\xE2"

/* Writes up to four bytes, and returns their end. */
char *qs_put_utf8(char *at, uint32_t code);

static inline bool qs_starts_with_utf16_bom(struct qs_span text)
{
    return qs_starts_with(text, QS_LITERAL("\xFF\xFE")) || qs_starts_with(text, QS_LITERAL("\xFE\xFF"));
}

#endif
