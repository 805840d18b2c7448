/* One direction of conversion between UTF-8 and a legacy encoding, by iconv. */
#ifndef QS_CHARSET_H
#define QS_CHARSET_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"
#include "codec/status.h"

#include <iconv.h>

struct qs_charset {
    iconv_t converter;
    /* Text with none of these bytes converts to itself, so most fields need no call to iconv. */
    struct qs_set changing;
};

bool qs_charset_open(struct qs_charset *charset, const char *from, const char *to);

/* Appends as much of `*text` as converts, and takes that off its front. Returns whether that was
 * all. After a failure, call again with what follows the bad byte, or call qs_charset_reset. */
bool qs_charset_convert(const struct qs_charset *charset, struct qs_span *text, struct qs_buffer *out);
void qs_charset_reset(const struct qs_charset *charset);

/* The slow part of qs_convert_text. */
enum qs_status qs_convert_changing(const struct qs_charset *charset, struct qs_span *text,
                                   struct qs_buffer *scratch);

/* All or nothing. Points the padded `*text` at its converted form, which may be in `scratch`.
 * `charset` may be NULL, for no conversion. */
static inline enum qs_status qs_convert_text(const struct qs_charset *charset,
                                             const struct qs_kernels *kernels, struct qs_span *text,
                                             struct qs_buffer *scratch)
{
    if (!charset || kernels->find(*text, &charset->changing) == text->size)
        return QS_OK;
    return qs_convert_changing(charset, text, scratch);
}

#endif
