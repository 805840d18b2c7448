#include "codec/text/utf8.h"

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
