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

uint32_t qs_code_point(struct qs_span character)
{
    uint32_t code = (uint8_t)character.data[0] & (character.size == 1 ? 0x7F : 0x7F >> character.size);
    for (size_t i = 1; i < character.size; i++)
        code = code << 6 | (character.data[i] & 0x3F);
    return code;
}

int qs_control_code(struct qs_span text)
{
    struct qs_character character = qs_first_character(text);
    if (!character.valid)
        return -1;
    uint32_t code = qs_code_point(qs_first(text, character.size));
    bool is_bidirectional = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || is_bidirectional ? (int)code : -1;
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
