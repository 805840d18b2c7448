/* Which character each sequence of bytes stands for, and back.
 *
 * A sequence is its bytes as a big-endian number. ISO-2022-JP uses those of EUC-JP.
 * A character is its UTF-8 as a little-endian number, so that it can be written with one store. */
#ifndef QS_CHARSET_INDEX_H
#define QS_CHARSET_INDEX_H

#include "codec/text/charset.h"

#define QS_NO_CHARACTER UINT32_MAX
#define QS_NO_SEQUENCE UINT32_MAX

uint32_t qs_character_of(uint32_t code);

/* Scribbles on eight bytes, and returns the end of the character. */
QS_INLINE char *qs_put_character(char *at, uint32_t character)
{
    qs_store_word(at, character);
    return at + 1 + (31 - __builtin_clz(character | 1)) / 8;
}

/* Writes the one to four bytes of a sequence, and returns their end. */
static inline char *qs_put_sequence(char *at, uint32_t sequence)
{
    for (int shift = (31 - __builtin_clz(sequence | 1)) & ~7; shift >= 0; shift -= 8)
        *at++ = (char)(sequence >> shift);
    return at;
}

/* Whether `byte` starts a sequence of several. */
static inline bool qs_is_lead(enum qs_scheme scheme, uint8_t byte)
{
    switch (scheme) {
    case QS_SCHEME_SINGLE_BYTE:
        return false;
    case QS_SCHEME_SHIFT_JIS:
        return (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC);
    case QS_SCHEME_EUC_JP:
    case QS_SCHEME_ISO_2022_JP:
        return byte == 0x8E || byte == 0x8F || (byte >= 0xA1 && byte <= 0xFE);
    default:
        return byte >= 0x81 && byte <= 0xFE;
    }
}

/* Asks the corrections, and then iconv. */
uint32_t qs_look_up(struct qs_converter *converter, uint32_t sequence);

/* The same, but asks only once about a sequence of one or two bytes. */
uint32_t qs_look_up_cached(struct qs_converter *converter, uint32_t sequence);

/* The sequence that the Encoding Standard would write for `code`, if it reads back as that. */
uint32_t qs_sequence_of(struct qs_converter *converter, uint32_t code);

#endif
