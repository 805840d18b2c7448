#include "codec/text/charset.h"

#include "codec/text/charset/by_iconv.h"
#include "codec/text/charset/index.h"

#include <errno.h>
#include <stdlib.h>

void qs_converter_free(struct qs_converter *converter)
{
    qs_iconv_close(&converter->decoder);
    qs_iconv_close(&converter->encoder);
    qs_iconv_close(&converter->jis_x_0212);
    qs_buffer_free(&converter->converted);
    qs_buffer_free(&converter->read_back);
    free(converter->characters);
    free(converter->sequences);
    *converter = (struct qs_converter){.charset = converter->charset};
}

static bool stands_for_itself(struct qs_converter *converter, char byte)
{
    const struct qs_charset *charset = converter->charset;
    struct qs_span given = {&byte, 1};
    struct qs_span text = given;
    enum qs_status status = charset->direction == QS_TO_UTF8
                                ? qs_charset_decode(converter, &text, QS_INVALID_ERROR)
                                : qs_charset_encode(converter, &text);
    return status == QS_OK && qs_equal(text, given);
}

static bool open_decoder(struct qs_converter *converter, struct qs_definition *definition)
{
    if (!definition->iconv_name || qs_iconv_open(&converter->decoder, "UTF-8", definition->iconv_name))
        return true;
    if (errno != EINVAL || definition->corrections != qs_shift_jis_corrections)
        return false;
    /* musl has Shift_JIS only without Windows' extensions. */
    definition->iconv_name = "SHIFT_JIS";
    definition->corrections = qs_jis_x_0208_corrections;
    return open_decoder(converter, definition);
}

static bool fill_tables(struct qs_charset *charset, struct qs_converter *converter)
{
    struct qs_definition *definition = &charset->definition;
    if (!open_decoder(converter, definition))
        return false;
    if (definition->scheme == QS_SCHEME_ICONV && qs_iconv_is_single_byte(converter))
        definition->scheme = QS_SCHEME_SINGLE_BYTE;
    if (definition->scheme == QS_SCHEME_ICONV && charset->direction == QS_FROM_UTF8 &&
        !qs_iconv_open(&converter->encoder, definition->iconv_name, "UTF-8"))
        return false;
    for (uint32_t byte = 0; byte < 256 && definition->scheme == QS_SCHEME_SINGLE_BYTE; byte++) {
        charset->characters[byte] = qs_look_up(converter, byte);
        charset->sizes[byte] = (uint8_t)qs_significant_bytes(charset->characters[byte]);
    }

    qs_set_add_range(&charset->changing, 0x80, 0xFF);
    for (unsigned byte = 0; byte < 0x80; byte++) {
        if (!stands_for_itself(converter, (char)byte)) {
            qs_set_add(&charset->changing, (char)byte);
            charset->changes_ascii = true;
        }
    }
    errno = ENOMEM;
    return !converter->converted.failed;
}

bool qs_charset_load(struct qs_charset *charset, const char *name, enum qs_direction direction)
{
    *charset = (struct qs_charset){.direction = direction, .definition = qs_definition_of(name)};
    struct qs_converter converter = {.charset = charset};
    bool is_loaded = fill_tables(charset, &converter);
    int error = errno;
    qs_converter_free(&converter);
    errno = error;
    return is_loaded;
}
