/* Classes of ASCII bytes. Those of <ctype.h> depend on the locale. */
#ifndef QS_ASCII_H
#define QS_ASCII_H

#include "codec/base/span.h"

#include <stdint.h>

static inline bool qs_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool qs_is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool qs_is_letter(char byte)
{
    return qs_is_upper((char)(byte & ~0x20));
}

static inline bool qs_is_alphanumeric(char byte)
{
    return qs_is_letter(byte) || qs_is_digit(byte);
}

static inline bool qs_is_punctuation(char byte)
{
    return byte > ' ' && byte < 0x7F && !qs_is_alphanumeric(byte);
}

static inline char qs_to_lower(char byte)
{
    return (char)(qs_is_upper(byte) ? byte | 0x20 : byte);
}

static inline bool qs_is_all_ascii(struct qs_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((uint8_t)text.data[i] >= 0x80)
            return false;
    return true;
}

/* 0 to 15, or -1 if `byte` is no hex digit. */
static inline int qs_hex_value(char byte)
{
    if (qs_is_digit(byte))
        return byte - '0';
    int letter = (byte | 0x20) - 'a';
    return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

/* Writes two upper-case hex digits, and returns their end. */
static inline char *qs_put_hex(char *at, char byte)
{
    static const char digits[] = "0123456789ABCDEF";
    at[0] = digits[(uint8_t)byte >> 4];
    at[1] = digits[byte & 15];
    return at + 2;
}

enum { QS_NUMBER_ROOM = 10 };

/* Writes `number` in decimal, and returns its end. QS_NUMBER_ROOM is enough for 32 bits. */
static inline char *qs_put_number(char *at, uint64_t number)
{
    size_t size = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        size++;
    for (size_t i = size; i-- > 0; number /= 10)
        at[i] = (char)('0' + number % 10);
    return at + size;
}

#endif
