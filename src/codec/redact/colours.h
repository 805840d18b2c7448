/* A terminal's colour codes, such as ESC [1;32m, which loggers, jq and grep put around keys and values. */
#ifndef QS_REDACT_COLOURS_H
#define QS_REDACT_COLOURS_H

#include "codec/find/escapes.h"

enum { QS_ESC = 033 };

/* The size of the code that `text` starts with, or 0. Its ESC may be escaped. grep also writes ESC [K. */
static inline size_t qs_colour_code_size(struct qs_span text)
{
    const struct qs_token first =
        text.size > 0 ? qs_read_token(text.data, qs_end(text)) : (struct qs_token){0};
    size_t size = first.size;
    if (first.code != QS_ESC || size == text.size || text.data[size++] != '[')
        return 0;
    while (size < text.size && (qs_is_digit(text.data[size]) || text.data[size] == ';'))
        size++;
    return size < text.size && (text.data[size] == 'm' || text.data[size] == 'K') ? size + 1 : 0;
}

static inline struct qs_span qs_skip_colour_codes(struct qs_span text)
{
    for (size_t size; (size = qs_colour_code_size(text)) > 0;)
        text = qs_skip(text, size);
    return text;
}

#endif
