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

QS_INLINE unsigned qs_significant_bytes(uint32_t number)
{
    return 1U + (number > 0xFF) + (number > 0xFFFF) + (number > 0xFFFFFF);
}

/* Scribbles on eight bytes, and returns the end of the character. */
QS_INLINE char *qs_put_character(char *at, uint32_t character)
{
    qs_store_word(at, character);
    return at + qs_significant_bytes(character);
}

/* The same, for the one to four bytes of a sequence. */
QS_INLINE char *qs_put_sequence(char *at, uint32_t sequence)
{
    unsigned size = qs_significant_bytes(sequence);
    qs_store_word(at, __builtin_bswap64(sequence) >> (64 - 8 * size));
    return at + size;
}

/* If the set leaves ASCII as it is, copies the run that `*text` starts with, and takes that off. It may
 * leave some of the last eight bytes. */
QS_INLINE char *qs_put_unchanged(const struct qs_charset *charset, char *at, struct qs_span *text)
{
    while (text->size >= 8 && !charset->changes_ascii) {
        uint64_t word = qs_load_word(text->data);
        uint64_t high_bits = word & 0x8080808080808080;
        qs_store_word(at, word);
        if (high_bits) {
            size_t size = qs_lowest_bit(high_bits) / 8;
            *text = qs_skip(*text, size);
            return at + size;
        }
        *text = qs_skip(*text, 8);
        at += 8;
    }
    return at;
}

/* Whether `byte` starts a sequence of several. */
static inline bool qs_is_lead(enum qs_charset_scheme scheme, uint8_t byte)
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

/* No sequence of one or two bytes stands for a code point this high. */
enum { QS_INDEXED_CODES = 0x30000 };

/* The slow parts of the next two. */
uint32_t qs_look_up_and_keep(struct qs_converter *converter, uint32_t sequence);
uint32_t qs_find_sequence(struct qs_converter *converter, uint32_t code);

/* qs_look_up, which is asked only once about a sequence of one or two bytes. */
QS_INLINE uint32_t qs_look_up_cached(struct qs_converter *converter, uint32_t sequence)
{
    uint32_t known = converter->characters && sequence <= 0xFFFF ? converter->characters[sequence] : 0;
    return QS_RARELY(known == 0) ? qs_look_up_and_keep(converter, sequence) : known;
}

/* The sequence that the Encoding Standard would write for `code`, if it reads back as that. */
QS_INLINE uint32_t qs_sequence_of(struct qs_converter *converter, uint32_t code)
{
    uint32_t known = converter->sequences && code < QS_INDEXED_CODES ? converter->sequences[code] : 0;
    return QS_RARELY(known == 0) ? qs_find_sequence(converter, code) : known;
}

#endif
