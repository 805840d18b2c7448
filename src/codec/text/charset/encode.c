/* From UTF-8 to a legacy encoding. */
#include "codec/text/charset/by_iconv.h"
#include "codec/text/charset/index.h"

/* The most that one character takes: in ISO-2022-JP, with an escape on each side. */
enum { CHARACTER_ROOM = 8 };

/* So many bytes are encoded between two looks for a run of ASCII. */
enum { SLICE = 8 };

#define SWAPPED_BOM QS_LITERAL("\xEF\xBF\xBE")

enum { YEN_SIGN = 0xA5, OVERLINE = 0x203E };

/* The sets of ISO-2022-JP that are written. */
enum jis_set { JIS_ASCII, JIS_ROMAN, JIS_KANJI };

/* The functions that write return the end of what they wrote, or NULL for a character that the set lacks. */

static char *put_unit(char *at, uint32_t unit, bool is_big_endian)
{
    at[!is_big_endian] = (char)(unit >> 8);
    at[is_big_endian] = (char)unit;
    return at + 2;
}

static char *put_utf16(char *at, uint32_t code, bool is_big_endian)
{
    if (code < QS_SUPPLEMENTARY)
        return put_unit(at, code, is_big_endian);
    at = put_unit(at, QS_HIGH_SURROGATE | (code - QS_SUPPLEMENTARY) >> 10, is_big_endian);
    return put_unit(at, QS_LOW_SURROGATE | (code & 0x3FF), is_big_endian);
}

static char *switch_set(char *at, enum jis_set *set, enum jis_set wanted)
{
    static const char escapes[][4] = {[JIS_ASCII] = "\033(B", [JIS_ROMAN] = "\033(J", [JIS_KANJI] = "\033$B"};
    if (*set == wanted)
        return at;
    *set = wanted;
    return qs_put(at, (struct qs_span){escapes[wanted], 3});
}

static char *put_iso_2022_jp(struct qs_converter *converter, char *at, uint32_t code, enum jis_set *set)
{
    if (code == 0x0E || code == 0x0F || code == 0x1B) /* these would switch sets */
        return NULL;
    if (code == YEN_SIGN || code == OVERLINE)
        return qs_put_sequence(switch_set(at, set, JIS_ROMAN), code == YEN_SIGN ? '\\' : '~');
    if (code < 0x80) {
        bool stays_roman = *set == JIS_ROMAN && code != '\\' && code != '~';
        return qs_put_sequence(stays_roman ? at : switch_set(at, set, JIS_ASCII), code);
    }
    uint32_t sequence = qs_sequence_of(converter, code);
    bool is_kanji_set = sequence >= 0xA1A1 && sequence != QS_NO_SEQUENCE;
    return is_kanji_set ? qs_put_sequence(switch_set(at, set, JIS_KANJI), sequence & 0x7F7F) : NULL;
}

static char *put_indexed(struct qs_converter *converter, char *at, uint32_t code)
{
    const struct qs_charset *charset = converter->charset;
    bool is_itself = code < 0x80 && (charset->definition.scheme != QS_SCHEME_SINGLE_BYTE ||
                                     charset->characters[code] == code);
    uint32_t sequence = is_itself ? code : qs_sequence_of(converter, code);
    return sequence == QS_NO_SEQUENCE ? NULL : qs_put_sequence(at, sequence);
}

static char *put_code(struct qs_converter *converter, char *at, uint32_t code, enum jis_set *set)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    switch (scheme) {
    case QS_SCHEME_UTF8:
        return qs_put_utf8(at, code);
    case QS_SCHEME_UTF16LE:
    case QS_SCHEME_UTF16BE:
        return put_utf16(at, code, scheme == QS_SCHEME_UTF16BE);
    case QS_SCHEME_ISO_2022_JP:
        return put_iso_2022_jp(converter, at, code, set);
    default:
        return put_indexed(converter, at, code);
    }
}

/* Encodes the characters that start in the first `size` bytes of `*text`, and takes them off. */
static char *put_characters(struct qs_converter *converter, char *at, struct qs_span *text, size_t size,
                            enum jis_set *set)
{
    struct qs_span rest = *text;
    while (at && rest.data < text->data + size) {
        struct qs_character character = qs_first_character(rest);
        at = character.valid ? put_code(converter, at, qs_code_point(qs_first(rest, character.size)), set)
                             : NULL;
        rest = qs_skip(rest, character.size);
    }
    *text = rest;
    return at;
}

static bool encode_slices(struct qs_converter *converter, struct qs_span text)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    struct qs_buffer *out = &converter->converted;
    enum jis_set set = JIS_ASCII;
    /* A byte order mark is written only where the first character would be taken for one. */
    if ((scheme == QS_SCHEME_UTF16LE || scheme == QS_SCHEME_UTF16BE) &&
        (qs_starts_with(text, QS_UTF8_BOM) || qs_starts_with(text, SWAPPED_BOM)))
        qs_append(out, scheme == QS_SCHEME_UTF16LE ? QS_LITERAL("\xFF\xFE") : QS_LITERAL("\xFE\xFF"));
    while (text.size > 0) {
        char *at = qs_reserve(out, text.size + SLICE * CHARACTER_ROOM);
        if (at) {
            at = qs_put_unchanged(converter->charset, at, &text);
            at = put_characters(converter, at, &text, qs_min(text.size, SLICE), &set);
        }
        if (!at)
            return false;
        qs_commit(out, text.size > 0 ? at : switch_set(at, &set, JIS_ASCII));
    }
    return true;
}

enum qs_status qs_charset_encode(struct qs_converter *converter, struct qs_span *text)
{
    converter->converted.size = 0;
    bool is_done = converter->charset->definition.scheme == QS_SCHEME_ICONV
                       ? qs_iconv_encode(converter, *text)
                       : encode_slices(converter, *text);
    if (converter->converted.failed)
        return QS_NO_MEMORY;
    if (!is_done)
        return QS_CANNOT_CONVERT;
    *text = qs_contents(&converter->converted);
    return QS_OK;
}
