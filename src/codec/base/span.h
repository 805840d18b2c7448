/* A run of bytes that someone else owns. NUL is data. */
#ifndef QS_SPAN_H
#define QS_SPAN_H

#include "codec/base/word.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* A "padded" span is followed by this many readable bytes, so that a loop can load whole vectors
 * without a scalar tail. What the padding holds does not matter unless a function says so. */
enum { QS_PADDING = 256 };

struct qs_span {
    const char *data;
    size_t size;
};

#define QS_LITERAL(text) ((struct qs_span){(text), sizeof(text) - 1})

static inline struct qs_span qs_string(const char *text)
{
    return (struct qs_span){text, strlen(text)};
}

static inline struct qs_span qs_between(const char *start, const char *end)
{
    return (struct qs_span){start, (size_t)(end - start)};
}

static inline const char *qs_end(struct qs_span text)
{
    return text.data + text.size;
}

static inline struct qs_span qs_first(struct qs_span text, size_t size)
{
    return (struct qs_span){text.data, size};
}

static inline struct qs_span qs_skip(struct qs_span text, size_t size)
{
    return (struct qs_span){text.data + size, text.size - size};
}

/* From `at` to the end of `text`. */
static inline struct qs_span qs_rest(struct qs_span text, const char *at)
{
    return qs_between(at, qs_end(text));
}

/* The byte at `index`, or NUL past the end. */
static inline char qs_byte_at(struct qs_span text, size_t index)
{
    return (char)(index < text.size ? text.data[index] : '\0');
}

static inline size_t qs_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline bool qs_equal(struct qs_span a, struct qs_span b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* A loop, because prefixes here are a few bytes and mostly differ at the first. */
static inline bool qs_starts_with(struct qs_span text, struct qs_span prefix)
{
    if (text.size < prefix.size)
        return false;
    for (size_t i = 0; i < prefix.size; i++)
        if (text.data[i] != prefix.data[i])
            return false;
    return true;
}

static inline bool qs_ends_with(struct qs_span text, struct qs_span suffix)
{
    return text.size >= suffix.size && qs_equal(qs_skip(text, text.size - suffix.size), suffix);
}

#ifdef LACKS_MEMRCHR
static inline const void *qs_memrchr(const void *data, int byte, size_t size)
{
    const unsigned char *bytes = data;
    while (size-- > 0)
        if (bytes[size] == (unsigned char)byte)
            return bytes + size;
    return NULL;
}
#define memrchr qs_memrchr
#endif

/* Both searches give the offset of the first match, or text.size if there is none. */
static inline size_t qs_find_byte(struct qs_span text, char byte)
{
    const char *match = memchr(text.data, byte, text.size);
    return match ? (size_t)(match - text.data) : text.size;
}

static inline size_t qs_find(struct qs_span text, struct qs_span needle)
{
    const char *match = memmem(text.data, text.size, needle.data, needle.size);
    return match ? (size_t)(match - text.data) : text.size;
}

/* A few bytes that are known as it compiles need no call. */
QS_INLINE bool qs_holds_byte(struct qs_span text, char byte)
{
    if (!__builtin_constant_p(text.size) || text.size > 16)
        return qs_find_byte(text, byte) < text.size;
    bool holds = false;
    QS_UNROLLED
    for (size_t i = 0; i < text.size; i++)
        holds |= text.data[i] == byte;
    return holds;
}

/* The offset of the first of a few `bytes`, or text.size. The text need not be padded. */
QS_INLINE size_t qs_find_any(struct qs_span text, struct qs_span bytes)
{
    typedef char chunk __attribute__((vector_size(16)));
    size_t at = 0;
    for (; text.size >= sizeof(chunk) && at < text.size; at += sizeof(chunk)) {
        chunk next;
        chunk found = {0};
        uint64_t words[2];
        at = qs_min(at, text.size - sizeof next);
        memcpy(&next, text.data + at, sizeof next);
        QS_UNROLLED
        for (size_t i = 0; i < bytes.size; i++)
            found |= (chunk)(next == bytes.data[i]);
        memcpy(words, &found, sizeof words);
        if (words[0] | words[1])
            return at + qs_lowest_bit(qs_little_endian(words[!words[0]])) / 8 + (words[0] ? 0 : 8);
    }
    while (at < text.size && !qs_holds_byte(bytes, text.data[at]))
        at++;
    return qs_min(at, text.size);
}

QS_INLINE bool qs_holds_any(struct qs_span text, struct qs_span bytes)
{
    return qs_find_any(text, bytes) < text.size;
}

static inline bool qs_holds(struct qs_span text, struct qs_span needle)
{
    return qs_find(text, needle) < text.size;
}

static inline bool qs_is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline struct qs_span qs_skip_blanks(struct qs_span text)
{
    while (text.size > 0 && qs_is_blank(text.data[0]))
        text = qs_skip(text, 1);
    return text;
}

static inline struct qs_span qs_trim(struct qs_span text)
{
    text = qs_skip_blanks(text);
    while (text.size > 0 && qs_is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

#endif
