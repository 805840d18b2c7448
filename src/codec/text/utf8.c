#include "codec/text/utf8.h"

struct qs_character qs_first_character(struct qs_span text)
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

int qs_control_code(struct qs_span text)
{
    uint8_t first = (uint8_t)text.data[0];
    if (first < 0x20 || first == 0x7F)
        return first;
    uint8_t second = first == 0xC2 && text.size > 1 ? (uint8_t)text.data[1] : 0;
    return second >= 0x80 && second < 0xA0 ? second : -1;
}

char *qs_put_utf8(char *at, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *at++ = (char)(leads[following] | code >> 6 * following);
    while (following-- > 0)
        *at++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return at;
}
