/* Conversion between UTF-8 and a legacy encoding.
 *
 * A name that the WHATWG Encoding Standard lists means what it does there, since browsers make most URLs.
 * Those encodings are cut into characters here, and iconv only says what each one is. Any other name is
 * left to iconv. Each text is converted by itself: no shift state or byte order carries over. */
#ifndef QS_CHARSET_H
#define QS_CHARSET_H

#include "codec/base/status.h"
#include "codec/simd/kernels.h"
#include "codec/text/charset/labels.h"
#include "codec/text/invalid.h"

#include <iconv.h>

enum qs_direction { QS_TO_UTF8, QS_FROM_UTF8 };

/* One direction of one encoding. It never changes once loaded, so threads can share it. */
struct qs_charset {
    enum qs_direction direction;
    struct qs_definition definition;
    struct qs_set changing;   /* text with none of these bytes converts to itself */
    bool changes_ascii;       /* some of them are ASCII */
    uint32_t characters[256]; /* of a single-byte set, as qs_look_up gives them */
    uint8_t sizes[256];       /* of those characters */
};

/* `name` outlives the charset, which needs no freeing. Returns false with errno set: EINVAL for an
 * unknown name. */
bool qs_charset_load(struct qs_charset *charset, const char *name, enum qs_direction direction);

/* Whether to convert several lines at once gives the same as to convert each. */
static inline bool qs_converts_lines_together(const struct qs_charset *charset)
{
    return charset->definition.scheme == QS_SCHEME_SINGLE_BYTE && !charset->changes_ascii;
}

/* An iconv descriptor that is opened when it is first needed. */
struct qs_iconv {
    bool is_open;
    iconv_t descriptor;
};

/* One thread's means of converting. Set `charset`, which may be NULL for no conversion, and zero the rest. */
struct qs_converter {
    const struct qs_charset *charset;
    struct qs_buffer converted; /* any lack of memory makes this fail */
    struct qs_buffer read_back;
    struct qs_iconv decoder, encoder, jis_x_0212;
    uint32_t *characters; /* by sequence of one or two bytes; 0 until that is looked up */
    uint16_t *sequences;  /* by code point; 0 if it has none */
};

void qs_converter_free(struct qs_converter *converter);

/* Both point `*text` at its converted form, which is padded, and good until the next call.
 * Encoding refuses a text that would not read back the same. */
enum qs_status qs_charset_decode(struct qs_converter *converter, struct qs_span *text,
                                 enum qs_invalid invalid);
enum qs_status qs_charset_encode(struct qs_converter *converter, struct qs_span *text);

/* Converts all of the padded `*text` in the charset's direction, or refuses it. */
static inline enum qs_status qs_convert_text(struct qs_converter *converter, const struct qs_kernels *kernels,
                                             struct qs_span *text)
{
    const struct qs_charset *charset = converter->charset;
    if (!charset || kernels->find(*text, &charset->changing) == text->size)
        return QS_OK;
    return charset->direction == QS_TO_UTF8 ? qs_charset_decode(converter, text, QS_INVALID_ERROR)
                                            : qs_charset_encode(converter, text);
}

#endif
