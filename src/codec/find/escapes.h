/* The escapes of JSON, source code, server logs, Markdown and HTML. Each counts as what it stands for, so
 * that no format has to be recognised. Percent escapes are not among them: they belong to the URL. */
#ifndef QS_ESCAPES_H
#define QS_ESCAPES_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"
#include "codec/text/utf8.h"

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

enum { QS_LONGEST_ENTITY = 16, QS_MOST_BACKSLASHES = 32 };

/* False if no ; follows an & soon enough to end an entity's name. Nearly every & is told by this. */
static inline bool qs_may_name_entity(struct qs_span text)
{
    typedef char name __attribute__((vector_size(QS_LONGEST_ENTITY)));
    name bytes;
    uint64_t found[2];
    if (text.size < QS_LONGEST_ENTITY)
        return true;
    memcpy(&bytes, text.data, sizeof bytes);
    bytes = (name)(bytes == ';');
    memcpy(found, &bytes, sizeof found);
    return (found[0] | found[1]) != 0;
}

/* `at` is before `end`. */
QS_INLINE struct qs_token qs_read_token(const char *at, const char *end)
{
    if (*at == '\\' || (*at == '&' && qs_may_name_entity(qs_between(at + 1, end))))
        return qs_read_escape(at, end);
    return (struct qs_token){(uint8_t)*at, 1, 0, false};
}

struct qs_token qs_escape_before(const char *start, const char *at);

/* The token that ends at `at`, which is after `start`. A mark ends an escape only if it is a ; or follows a
 * backslash. */
QS_INLINE struct qs_token qs_token_before(const char *start, const char *at)
{
    if (at[-1] == ';' || qs_is_alphanumeric(at[-1]) || (at - start > 1 && at[-2] == '\\'))
        return qs_escape_before(start, at);
    return (struct qs_token){(uint8_t)at[-1], 1, 0, false};
}

/* Writes the bytes that `token` stands for, which are never more than its size, and returns their end. */
QS_INLINE char *qs_put_token(char *at, struct qs_token token)
{
    if (QS_RARELY(token.is_character && token.code >= 0x80) && token.code != QS_UNKNOWN_ENTITY)
        return qs_put_utf8(at, token.code);
    *at = (char)(token.code == QS_UNKNOWN_ENTITY ? '&' : token.code);
    return at + 1;
}

/* The bytes that an escape of text starts with. */
extern const struct qs_set qs_escape_starts;

/* From offset `decoded` on, a decoded text lies `extra` bytes further on in the text that it came from. */
struct qs_shift {
    uint32_t decoded;
    uint32_t extra;
};

enum qs_escaping { QS_TEXT_ESCAPES, QS_PERCENT_ESCAPES };

/* Appends the padded `text` with its escapes undone. Unless `shifts` is NULL, it gets one for each escape. */
void qs_undo_escapes(const struct qs_kernels *kernels, struct qs_span text, enum qs_escaping escaping,
                     struct qs_buffer *out, struct qs_buffer *shifts);

/* The first token of `text` that stands for `byte`, or the end of the text. */
const char *qs_find_in_any_spelling(struct qs_span text, char byte);

/* Whether `text` spells an & in some other way than as itself. */
bool qs_holds_escaped_ampersand(struct qs_span text);

#endif
