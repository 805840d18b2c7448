/* The escapes of JSON, source code, server logs, Markdown and HTML. Each counts as what it stands for, so
 * that no format has to be recognised. Percent escapes are not among them: they belong to the URL. */
#ifndef QS_ESCAPES_H
#define QS_ESCAPES_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

/* The code of the & of any other &name;, such as &nbsp;. The token does not cover the name. */
enum { QS_UNKNOWN_ENTITY = 0x110000 };

/* One byte, or one escape. */
struct qs_token {
    uint32_t code;        /* a byte; or, if `is_character`, a code point */
    uint32_t size;        /* 1 if it is no escape */
    uint32_t backslashes; /* that it starts with; they tell how many times a quote was escaped */
    bool is_character;
};

/* Reads what starts with the \ or & at `at`, without passing `end`. It looks at a bounded number of bytes. */
struct qs_token qs_read_escape(const char *at, const char *end);

/* `at` is before `end`. */
static inline struct qs_token qs_read_token(const char *at, const char *end)
{
    return *at == '\\' || *at == '&' ? qs_read_escape(at, end) : (struct qs_token){(uint8_t)*at, 1, 0, false};
}

/* The token that ends at `at`, which is after `start`. */
struct qs_token qs_token_before(const char *start, const char *at);

/* Writes the bytes that `token` stands for, which are never more than its size, and returns their end. */
char *qs_put_token(char *at, struct qs_token token);

/* Appends the padded `text` with its escapes undone. */
void qs_undo_escapes(const struct qs_kernels *kernels, struct qs_span text, struct qs_buffer *out);

/* The first token of `text` that stands for `byte`, or the end of the text. */
const char *qs_find_in_any_spelling(struct qs_span text, char byte);

/* Whether `text` spells an & in some other way than as itself. */
bool qs_holds_escaped_ampersand(struct qs_span text);

#endif
