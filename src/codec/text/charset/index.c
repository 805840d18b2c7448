#include "codec/text/charset/index.h"

#include "codec/text/charset/by_iconv.h"

#include <errno.h>
#include <stdlib.h>

/* GB18030 numbers its four-byte sequences. The first ones are the rest of the BMP, in order but for one. */
enum { GB_BMP_COUNT = 39420, GB_SUPPLEMENTARY = 189000, GB_MISPLACED = 7457, GB_MISPLACED_CODE = 0xE7C7 };

uint32_t qs_character_of(uint32_t code)
{
    char bytes[8] = {0};
    qs_put_utf8(bytes, code);
    return (uint32_t)qs_load_word(bytes);
}

/* QS_NO_CHARACTER for that, and for the four sequences of Big5 that stand for a letter and its accent. */
static uint32_t code_of(uint32_t character)
{
    char bytes[8];
    struct qs_span text = qs_between(bytes, qs_put_character(bytes, character));
    return qs_first_character(text).size == text.size ? qs_code_point(text) : QS_NO_CHARACTER;
}

static uint32_t ask_iconv(struct qs_converter *converter, struct qs_iconv *decoder, const char *name,
                          uint32_t sequence)
{
    if (!qs_iconv_open(decoder, "UTF-8", name)) {
        converter->converted.failed |= errno != EINVAL;
        return QS_NO_CHARACTER;
    }
    char in[8];
    char out[8] = {0};
    size_t size = qs_iconv_character(decoder, qs_between(in, qs_put_sequence(in, sequence)), out);
    return size > 0 ? (uint32_t)qs_load_word(out) : QS_NO_CHARACTER;
}

/* The Encoding Standard has one index for its three Japanese encodings, and that is Windows' Shift_JIS. */
static uint32_t shift_jis_for_euc_jp(uint32_t sequence)
{
    uint32_t lead = sequence >> 8;
    uint32_t trail = sequence & 0xFF;
    if (lead == 0x8E && trail >= 0xA1 && trail <= 0xDF)
        return trail;
    if (lead < 0xA1 || trail < 0xA1 || trail == 0xFF)
        return QS_NO_SEQUENCE;
    uint32_t number = (lead - 0xA1) * 94 + trail - 0xA1;
    lead = number / 188;
    trail = number % 188;
    return (lead + (lead < 0x1F ? 0x81 : 0xC1)) << 8 | (trail + (trail < 0x3F ? 0x40 : 0x41));
}

static uint32_t gb18030_number(uint32_t sequence)
{
    uint32_t high = ((sequence >> 24) - 0x81) * 10 + (sequence >> 16 & 15);
    return high * 1260 + ((sequence >> 8 & 0xFF) - 0x81) * 10 + (sequence & 15);
}

static uint32_t gb18030_sequence(uint32_t number)
{
    return 0x81308130 +
           (number / 12600 << 24 | number / 1260 % 10 << 16 | number / 10 % 126 << 8 | number % 10);
}

/* Some iconvs make a character of a pair that no encoding allows. */
static bool has_bad_trail(enum qs_charset_scheme scheme, uint32_t sequence)
{
    uint32_t trail = sequence & 0xFF;
    if (scheme == QS_SCHEME_EUC_KR && sequence > 0xC652 && trail < 0xA1)
        return true;
    return trail < 0x40 || trail == 0x7F || trail > (scheme == QS_SCHEME_SHIFT_JIS ? 0xFC : 0xFE);
}

static const struct qs_correction *correction_for(const struct qs_correction *list, uint32_t sequence)
{
    for (; list && list->count > 0; list++)
        if (sequence - list->sequence < list->count)
            return list;
    return NULL;
}

uint32_t qs_look_up(struct qs_converter *converter, uint32_t sequence)
{
    const struct qs_definition *definition = &converter->charset->definition;
    enum qs_charset_scheme scheme = definition->scheme;
    if (scheme == QS_SCHEME_EUC_JP || scheme == QS_SCHEME_ISO_2022_JP) {
        if (sequence > 0xFFFF)
            return ask_iconv(converter, &converter->jis_x_0212, "EUC-JP", sequence);
        sequence = shift_jis_for_euc_jp(sequence);
    }
    if (sequence == QS_NO_SEQUENCE ||
        (sequence > 0xFF && sequence <= 0xFFFF && has_bad_trail(scheme, sequence)))
        return QS_NO_CHARACTER;
    if (sequence > 0xFFFF && gb18030_number(sequence) >= GB_BMP_COUNT) {
        uint32_t offset = gb18030_number(sequence) - GB_SUPPLEMENTARY;
        return offset <= 0xFFFFF ? qs_character_of(QS_SUPPLEMENTARY + offset) : QS_NO_CHARACTER;
    }
    uint32_t key = sequence > 0xFFFF ? 0x10000 + gb18030_number(sequence) : sequence;
    const struct qs_correction *correction = correction_for(definition->corrections, key);
    if (correction)
        return correction->code ? qs_character_of(correction->code + key - correction->sequence)
                                : QS_NO_CHARACTER;
    uint32_t character = ask_iconv(converter, &converter->decoder, definition->iconv_name, sequence);
    /* The gaps that Windows leaves among these bytes are C1 controls to a browser. */
    bool is_c1 =
        scheme == QS_SCHEME_SINGLE_BYTE && definition->is_standard && sequence >= 0x80 && sequence < 0xA0;
    return character == QS_NO_CHARACTER && is_c1 ? qs_character_of(sequence) : character;
}

static void *new_table(struct qs_converter *converter, size_t count, size_t item_size)
{
    void *table = calloc(count, item_size);
    converter->converted.failed |= !table;
    return table;
}

uint32_t qs_look_up_and_keep(struct qs_converter *converter, uint32_t sequence)
{
    uint32_t character = qs_look_up(converter, sequence);
    if (!converter->characters)
        converter->characters = new_table(converter, 0x10000, sizeof *converter->characters);
    if (converter->characters && sequence <= 0xFFFF)
        converter->characters[sequence] = character;
    return character;
}

/* Of several sequences for one character, the Encoding Standard writes the first that is not one of these. */
static bool is_second_choice(enum qs_charset_scheme scheme, uint32_t sequence)
{
    switch (scheme) {
    case QS_SCHEME_SHIFT_JIS:
        return sequence >= 0xED00 && sequence < 0xF000; /* NEC's copies of IBM's extensions */
    case QS_SCHEME_BIG5: /* Hong Kong's extensions, four box drawings and two numerals */
        return sequence < 0xA100 || (sequence >= 0xA2A4 && sequence <= 0xA2A7) || sequence == 0xA2CC ||
               sequence == 0xA2CE;
    case QS_SCHEME_GB18030:
        return sequence == 0x80; /* GBK's euro sign */
    default:
        return false;
    }
}

static void add_to_index(struct qs_converter *converter, uint32_t sequence)
{
    uint32_t code = code_of(qs_look_up(converter, sequence));
    if (code >= QS_INDEXED_CODES)
        return;
    uint16_t *entry = &converter->sequences[code];
    if (*entry == 0 || is_second_choice(converter->charset->definition.scheme, *entry))
        *entry = (uint16_t)sequence;
}

/* Inverting the decoder means that all that is written reads back, and works where iconv can only read. */
static void build_index(struct qs_converter *converter)
{
    enum qs_charset_scheme scheme = converter->charset->definition.scheme;
    converter->sequences = new_table(converter, QS_INDEXED_CODES, sizeof *converter->sequences);
    for (uint32_t byte = 0; byte <= 0xFF && converter->sequences; byte++) {
        if (!qs_is_lead(scheme, (uint8_t)byte))
            add_to_index(converter, byte);
        else
            for (uint32_t trail = 0x40; trail < 0xFF; trail++)
                add_to_index(converter, byte << 8 | trail);
    }
}

static uint32_t find_four_bytes(struct qs_converter *converter, uint32_t code)
{
    if (code >= QS_SUPPLEMENTARY)
        return gb18030_sequence(GB_SUPPLEMENTARY + code - QS_SUPPLEMENTARY);
    if (code == GB_MISPLACED_CODE)
        return gb18030_sequence(GB_MISPLACED);
    for (uint32_t low = 0, high = GB_BMP_COUNT; low < high;) {
        uint32_t middle = (low + high) / 2;
        uint32_t sequence = gb18030_sequence(middle == GB_MISPLACED ? middle - 1 : middle);
        uint32_t found = code_of(qs_look_up(converter, sequence));
        if (found == code)
            return sequence;
        if (found < code)
            low = middle + 1;
        else
            high = middle;
    }
    return QS_NO_SEQUENCE;
}

uint32_t qs_find_sequence(struct qs_converter *converter, uint32_t code)
{
    if (!converter->sequences)
        build_index(converter);
    if (!converter->sequences)
        return QS_NO_SEQUENCE;
    if (code == 0 || (code < QS_INDEXED_CODES && converter->sequences[code] != 0))
        return converter->sequences[code];
    bool has_four_bytes = converter->charset->definition.scheme == QS_SCHEME_GB18030;
    return has_four_bytes ? find_four_bytes(converter, code) : QS_NO_SEQUENCE;
}
