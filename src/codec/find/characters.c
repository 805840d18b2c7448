#include "codec/find/characters.h"

#include "codec/text/utf8.h"

struct range {
    uint32_t first, last;
};

/* Each table is in order, and ends with a range that no code reaches. */
static const struct range punctuation[] = {
    {0x80, 0xA1},     {0xA7, 0xA7},
    {0xAB, 0xAB},     {0xB6, 0xB7},
    {0xBB, 0xBB},     {0xBF, 0xBF},
    {0x60C, 0x60C},   {0x61B, 0x61B},
    {0x61F, 0x61F},   {0x6D4, 0x6D4},
    {0x964, 0x965},   {0x1680, 0x1680},
    {0x2000, 0x200B}, {0x200E, 0x206F},
    {0x2E00, 0x2E7F}, {0x3000, 0x3004},
    {0x3008, 0x3020}, {0x30FB, 0x30FB},
    {0xFE10, 0xFE1F}, {0xFE30, 0xFE6F},
    {0xFEFF, 0xFEFF}, {0xFF01, 0xFF0F},
    {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40},
    {0xFF5B, 0xFF65}, {UINT32_MAX, UINT32_MAX},
};

static const struct range unspaced[] = {
    {0xE00, 0xEFF},     /* Thai and Lao */
    {0x1100, 0x11FF},   /* Korean letters */
    {0x2190, 0x2BFF},   /* arrows and symbols */
    {0x2E80, 0x9FFF},   /* Chinese and Japanese */
    {0xAC00, 0xD7FF},   /* Korean syllables */
    {0xF900, 0xFAFF},   /* more Chinese */
    {0xFF00, 0xFFEF},   /* full and half widths */
    {0x1F000, 0x3FFFF}, /* emoji, and rare Chinese */
    {UINT32_MAX, UINT32_MAX},
};

static bool is_in(const struct range *range, struct qs_token token)
{
    while (range->last < token.code)
        range++;
    return token.is_character && range->first <= token.code;
}

struct qs_token qs_read_wide_token(const char *at, const char *end)
{
    struct qs_character character = qs_first_character(qs_between(at, end));
    if (!character.valid)
        return (struct qs_token){(uint8_t)*at, 1, 0, false};
    return (struct qs_token){qs_code_point((struct qs_span){at, character.size}), (uint32_t)character.size, 0,
                             true};
}

bool qs_is_wide_punctuation(struct qs_token token)
{
    return is_in(punctuation, token);
}

bool qs_needs_no_space(struct qs_token token)
{
    return is_in(unspaced, token);
}
