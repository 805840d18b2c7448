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

static inline bool qs_is_quote(char byte)
{
    return byte == '"' || byte == '\'';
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

static inline size_t qs_count_digits(struct qs_span text)
{
    size_t count = 0;
    while (count < text.size && qs_is_digit(text.data[count]))
        count++;
    return count;
}

/* Blind to ASCII case. `prefix` is in lower case. */
static inline bool qs_starts_in_any_case(struct qs_span text, struct qs_span prefix)
{
    size_t same = 0;
    while (same < qs_min(text.size, prefix.size) && qs_to_lower(text.data[same]) == prefix.data[same])
        same++;
    return same == prefix.size;
}

/* Whether `word` is, in any letter case, one of the `words`, each of which is in lower case and has a space
 * after it. */
static inline bool qs_is_one_of(struct qs_span word, const char *words)
{
    for (size_t size; *words; words += size + 1) {
        for (size = 0; words[size] != ' ';)
            size++;
        if (size == word.size && qs_starts_in_any_case(word, (struct qs_span){words, size}))
            return true;
    }
    return false;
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
