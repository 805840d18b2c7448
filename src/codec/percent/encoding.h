/* Percent encoding: which bytes each style escapes. */
#ifndef QS_ENCODING_H
#define QS_ENCODING_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

enum qs_style { QS_STYLE_NODE, QS_STYLE_RFC3986, QS_STYLE_FORM, QS_STYLE_VERBATIM };

/* `safe` lists more bytes to leave alone. If the text is to be a key or a value, `syntax` gives the
 * separators that it must not be taken for; otherwise it is NULL. */
struct qs_encoding qs_encoding_for(enum qs_style style, bool plus, const char *safe,
                                   const struct qs_syntax *syntax);

/* The `encode` kernel, for a text of any size. */
void qs_append_encoded(struct qs_buffer *out, const struct qs_kernels *kernels,
                       const struct qs_encoding *encoding, struct qs_span text, const char *literal);

#endif
