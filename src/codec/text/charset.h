/* Conversion between UTF-8 and a legacy encoding, by iconv. */
#ifndef QS_CHARSET_H
#define QS_CHARSET_H

#include "codec/base/buffer.h"
#include "codec/base/status.h"
#include "codec/simd/kernels.h"

#include <iconv.h>

enum qs_direction { QS_TO_UTF8, QS_FROM_UTF8 };

/* One direction of one encoding. It never changes once loaded, so threads can share it. */
struct qs_charset {
    const char *from, *to;
    /* Text with none of these bytes converts to itself, so most fields need no call to iconv. */
    struct qs_set changing;
};

/* `name` outlives the charset, which needs no freeing. Returns false with errno set: EINVAL for an
 * unknown name. */
bool qs_charset_load(struct qs_charset *charset, const char *name, enum qs_direction direction);

/* One thread's means of converting. Set `charset`, which may be NULL for no conversion, and zero the rest. */
struct qs_converter {
    const struct qs_charset *charset;
    bool is_open;
    iconv_t iconv;
    struct qs_buffer converted;
};

void qs_converter_free(struct qs_converter *converter);

/* Appends as much of `*text` as converts, and takes that off its front. Returns whether that was
 * all. After a failure, call again with what follows the bad byte, or call qs_converter_reset. */
bool qs_convert_some(struct qs_converter *converter, struct qs_span *text);
void qs_converter_reset(struct qs_converter *converter);

/* The slow part of qs_convert_text. */
enum qs_status qs_convert_changing(struct qs_converter *converter, struct qs_span *text);

/* All or nothing. Points the padded `*text` at its converted form, which is good until the next call. */
static inline enum qs_status qs_convert_text(struct qs_converter *converter, const struct qs_kernels *kernels,
                                             struct qs_span *text)
{
    if (!converter->charset || kernels->find(*text, &converter->charset->changing) == text->size)
        return QS_OK;
    return qs_convert_changing(converter, text);
}

#endif
