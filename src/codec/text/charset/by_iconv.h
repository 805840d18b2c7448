/* Calls to iconv, and whole texts in the encodings that only it knows. */
#ifndef QS_CHARSET_BY_ICONV_H
#define QS_CHARSET_BY_ICONV_H

#include "codec/text/charset.h"

/* Does nothing if it is open. Returns false with errno set. */
bool qs_iconv_open(struct qs_iconv *handle, const char *to, const char *from);
void qs_iconv_close(struct qs_iconv *handle);

/* Converts one character, and returns the size of what it wrote. That is 0 with errno EILSEQ for a bad
 * one, and with another errno for one that is not whole or does not fit. */
size_t qs_iconv_character(const struct qs_iconv *handle, struct qs_span bytes, char out[4]);

/* Whether each byte is bad or is one character by itself. The decoder is open. */
bool qs_iconv_is_single_byte(struct qs_converter *converter);

/* Both append to converter->converted, and return false to refuse the text. */
bool qs_iconv_decode(struct qs_converter *converter, struct qs_span text, enum qs_invalid invalid);
bool qs_iconv_encode(struct qs_converter *converter, struct qs_span text);

#endif
