/* The characters outside ASCII that can end a URL in text. */
#ifndef QS_CHARACTERS_H
#define QS_CHARACTERS_H

#include "codec/find/escapes.h"

/* As qs_read_token, except that a character of UTF-8 is one token. */
struct qs_token qs_read_wide_token(const char *at, const char *end);

static inline struct qs_token qs_read_character(const char *at, const char *end)
{
    return (uint8_t)*at < 0x80 ? qs_read_token(at, end) : qs_read_wide_token(at, end);
}

/* Whether it is a space or a punctuation mark outside ASCII. */
bool qs_is_wide_punctuation(struct qs_token token);

/* Whether it is an emoji, or of a script that puts no space after a URL, as Chinese does not. */
bool qs_needs_no_space(struct qs_token token);

#endif
