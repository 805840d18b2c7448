/* From a legacy encoding to UTF-8. Bad sequences are as long as the Encoding Standard makes them, so
 * that the characters after one are read as they were written. */
#include "codec/text/charset/by_iconv.h"
#include "codec/text/charset/index.h"

enum { ESCAPE = 0x1B, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F };

/* So many single bytes are decoded between two looks for a run of ASCII. */
enum { SLICE = 8 };

/* The sets that ISO-2022-JP switches between. */
enum jis_set { JIS_ASCII, JIS_ROMAN, JIS_KATAKANA, JIS_KANJI };

/* What earlier bytes of a text say about later ones. */
struct state {
    bool is_big_endian;
    enum jis_set set;
};

/* What the first `size` bytes of a text stand for. */
struct step {
    size_t size;
    uint32_t character;
    bool is_shift; /* they only change the state */
};

static struct step step_of(size_t size, uint32_t character)
{
    return (struct step){size, character, false};
}

/* 0 past the end, since that continues no sequence. */
static uint32_t byte_at(struct qs_span text, size_t offset)
{
    return offset < text.size ? (uint8_t)text.data[offset] : 0;
}

static struct step read_utf8(struct qs_span text)
{
    struct qs_character character = qs_first_character(text);
    return step_of(character.size, character.valid
                                       ? qs_character_of(qs_code_point(qs_first(text, character.size)))
                                       : QS_NO_CHARACTER);
}

static uint32_t unit_at(struct qs_span text, size_t offset, bool is_big_endian)
{
    return byte_at(text, offset + !is_big_endian) << 8 | byte_at(text, offset + is_big_endian);
}

static struct step read_utf16(struct qs_span text, bool is_big_endian)
{
    uint32_t unit = unit_at(text, 0, is_big_endian);
    if (text.size < (qs_is_high_surrogate(unit) ? 4 : 2))
        return step_of(text.size, QS_NO_CHARACTER);
    if (!qs_is_high_surrogate(unit))
        return step_of(2, qs_is_low_surrogate(unit) ? QS_NO_CHARACTER : qs_character_of(unit));
    uint32_t low = unit_at(text, 2, is_big_endian);
    return qs_is_low_surrogate(low) ? step_of(4, qs_character_of(qs_join_surrogates(unit, low)))
                                    : step_of(2, QS_NO_CHARACTER);
}

/* `text` starts with a lead byte and a digit. */
static struct step read_four_bytes(struct qs_converter *converter, struct qs_span text)
{
    bool has_third = qs_is_lead(QS_SCHEME_GB18030, (uint8_t)byte_at(text, 2));
    if (text.size == 2 || (text.size == 3 && has_third))
        return step_of(text.size, QS_NO_CHARACTER);
    if (!has_third || !qs_is_digit(text.data[3]))
        return step_of(1, QS_NO_CHARACTER);
    return step_of(4, qs_look_up(converter, unit_at(text, 0, true) << 16 | unit_at(text, 2, true)));
}

static struct step read_multibyte(struct qs_converter *converter, enum qs_charset_scheme scheme,
                                  struct qs_span text)
{
    uint32_t lead = byte_at(text, 0);
    if (lead < 0x80)
        return step_of(1, lead);
    if (!qs_is_lead(scheme, (uint8_t)lead))
        return step_of(1, qs_look_up_cached(converter, lead));
    uint32_t second = byte_at(text, 1);
    if ((scheme == QS_SCHEME_GBK || scheme == QS_SCHEME_GB18030) && qs_is_digit((char)second))
        return read_four_bytes(converter, text);
    bool has_three = scheme == QS_SCHEME_EUC_JP && lead == 0x8F && second >= 0xA1 && second < 0xFF;
    uint32_t sequence = has_three ? lead << 16 | second << 8 | byte_at(text, 2) : lead << 8 | second;
    uint32_t character = qs_look_up_cached(converter, sequence);
    bool leaves_ascii = character == QS_NO_CHARACTER && (sequence & 0x80) == 0;
    return step_of((size_t)2 + has_three - leaves_ascii, character);
}

static struct step read_jis_escape(struct qs_span text, enum jis_set *set)
{
    static const struct {
        char text[4];
        enum jis_set set;
    } escapes[] = {
        {"\033(B", JIS_ASCII}, {"\033(J", JIS_ROMAN}, {"\033(I", JIS_KATAKANA},
        {"\033$@", JIS_KANJI}, {"\033$B", JIS_KANJI},
    };
    for (size_t i = 0; i < sizeof escapes / sizeof *escapes; i++) {
        if (qs_starts_with(text, (struct qs_span){escapes[i].text, 3})) {
            *set = escapes[i].set;
            return (struct step){.size = 3, .is_shift = true};
        }
    }
    return step_of(1, QS_NO_CHARACTER);
}

static struct step read_iso_2022_jp(struct qs_converter *converter, struct qs_span text, enum jis_set *set)
{
    uint32_t byte = byte_at(text, 0);
    if (byte == ESCAPE)
        return read_jis_escape(text, set);
    if (byte >= 0x80 || byte == SHIFT_OUT || byte == SHIFT_IN)
        return step_of(1, QS_NO_CHARACTER);
    if (*set == JIS_ROMAN && (byte == '\\' || byte == '~'))
        return step_of(1, qs_character_of(byte == '~' ? 0x203E : 0xA5));
    if (*set == JIS_ASCII || *set == JIS_ROMAN)
        return step_of(1, byte);
    if (*set == JIS_KATAKANA)
        return step_of(1, qs_look_up_cached(converter, 0x8E80 | byte));
    uint32_t trail = byte_at(text, 1);
    if (byte <= ' ' || byte == 0x7F || text.size == 1 || trail == ESCAPE)
        return step_of(1, QS_NO_CHARACTER);
    return step_of(2, qs_look_up_cached(converter, (byte << 8 | trail) ^ 0x8080));
}

static struct step read_step(struct qs_converter *converter, struct qs_span text, struct state *state)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    switch (scheme) {
    case QS_SCHEME_UTF8:
        return read_utf8(text);
    case QS_SCHEME_UTF16LE:
    case QS_SCHEME_UTF16BE:
        return read_utf16(text, state->is_big_endian);
    case QS_SCHEME_ISO_2022_JP:
        return read_iso_2022_jp(converter, text, &state->set);
    default:
        return read_multibyte(converter, scheme, text);
    }
}

/* These two return the end of what they wrote, or NULL to refuse the text. */

static char *decode_steps(struct qs_converter *converter, struct qs_span text, enum qs_invalid invalid,
                          char *at)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    struct state state = {.is_big_endian = scheme == QS_SCHEME_UTF16BE};
    if ((scheme == QS_SCHEME_UTF16LE || scheme == QS_SCHEME_UTF16BE) && qs_starts_with_utf16_bom(text)) {
        state.is_big_endian = text.data[0] == '\xFE';
        text = qs_skip(text, 2);
    }
    while (text.size > 0) {
        struct step step = read_step(converter, text, &state);
        if (step.character == QS_NO_CHARACTER && invalid == QS_INVALID_ERROR)
            return NULL;
        if (step.character == QS_NO_CHARACTER)
            at = qs_put_invalid(at, qs_first(text, step.size), invalid);
        else if (!step.is_shift)
            at = qs_put_character(at, step.character);
        text = qs_skip(text, step.size);
        if (step.character < 0x80)
            at = qs_put_unchanged(converter->charset, at, &text);
    }
    return at;
}

static char *decode_bytes(const struct qs_charset *charset, struct qs_span text, enum qs_invalid invalid,
                          char *at)
{
    while (text.size > 0) {
        at = qs_put_unchanged(charset, at, &text);
        size_t size = qs_min(text.size, SLICE);
        for (size_t i = 0; i < size; i++) {
            uint8_t byte = (uint8_t)text.data[i];
            uint32_t character = charset->characters[byte];
            if (!QS_RARELY(character == QS_NO_CHARACTER)) {
                qs_store_word(at, character);
                at += charset->sizes[byte];
            } else if (invalid != QS_INVALID_ERROR) {
                at = qs_put_invalid(at, (struct qs_span){text.data + i, 1}, invalid);
            } else {
                return NULL;
            }
        }
        text = qs_skip(text, size);
    }
    return at;
}

static bool decode(struct qs_converter *converter, struct qs_span text, enum qs_invalid invalid)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    if (scheme == QS_SCHEME_ICONV)
        return qs_iconv_decode(converter, text, invalid);
    char *at = qs_reserve(&converter->converted, 3 * text.size);
    if (at)
        at = scheme == QS_SCHEME_SINGLE_BYTE ? decode_bytes(converter->charset, text, invalid, at)
                                             : decode_steps(converter, text, invalid, at);
    if (at)
        qs_commit(&converter->converted, at);
    return at != NULL;
}

enum qs_status qs_charset_decode(struct qs_converter *converter, struct qs_span *text,
                                 enum qs_invalid invalid)
{
    converter->converted.size = 0;
    bool is_done = decode(converter, *text, invalid);
    if (converter->converted.failed)
        return QS_NO_MEMORY;
    if (!is_done)
        return QS_NOT_IN_CHARSET;
    *text = qs_contents(&converter->converted);
    return QS_OK;
}
