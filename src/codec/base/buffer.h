/* A growing array of bytes, always padded. All zeros is an empty buffer. */
#ifndef QS_BUFFER_H
#define QS_BUFFER_H

#include "codec/base/ascii.h"
#include "codec/base/span.h"
#include "codec/base/word.h"

struct qs_buffer {
    char *data;
    size_t size;
    size_t capacity; /* QS_PADDING more bytes follow, to read or to scribble on */
    bool failed;     /* an allocation failed. It stays set, so a run of appends needs one check */
};

bool qs_buffer_grow(struct qs_buffer *buffer, size_t extra);
void qs_buffer_free(struct qs_buffer *buffer);

/* Makes room for `extra` more bytes, and returns where they go, or NULL. qs_commit counts them. */
static inline char *qs_reserve(struct qs_buffer *buffer, size_t extra)
{
    if (QS_RARELY(buffer->capacity - buffer->size <= extra) && !qs_buffer_grow(buffer, extra))
        return NULL;
    return buffer->data + buffer->size;
}

static inline void qs_commit(struct qs_buffer *buffer, const char *end)
{
    buffer->size = (size_t)(end - buffer->data);
}

/* Uses an empty buffer as the storage of an array. Growing keeps the items. */
static inline void *qs_reserve_array(struct qs_buffer *buffer, size_t count, size_t item_size)
{
    size_t size;
    return qs_reserve(buffer, __builtin_mul_overflow(count, item_size, &size) ? SIZE_MAX : size);
}

/* Uses the buffer as a list. Returns the place of one more item, or NULL. */
static inline void *qs_add_item(struct qs_buffer *buffer, size_t item_size)
{
    char *item = qs_reserve(buffer, item_size);
    buffer->size += item ? item_size : 0;
    return item;
}

/* A padded span, good until the buffer next grows. */
static inline struct qs_span qs_contents(const struct qs_buffer *buffer)
{
    static const char nothing[QS_PADDING];
    return (struct qs_span){buffer->data ? buffer->data : nothing, buffer->size};
}

void qs_append(struct qs_buffer *buffer, struct qs_span text);

static inline void qs_append_byte(struct qs_buffer *buffer, char byte)
{
    if (qs_reserve(buffer, 1))
        buffer->data[buffer->size++] = byte;
}

static inline void qs_append_number(struct qs_buffer *buffer, uint64_t number)
{
    char *at = qs_reserve(buffer, 2 * QS_NUMBER_ROOM);
    if (at)
        qs_commit(buffer, qs_put_number(at, number));
}

/* Copies padded text into reserved room, and returns its end. `usual` bytes are copied whatever the
 * size: a few fixed moves cost less than one wrong guess at a length. A text that is no longer than
 * that needs only so many readable bytes. */
QS_INLINE char *qs_put_padded(char *at, struct qs_span text, size_t usual)
{
    memcpy(at, text.data, usual);
    for (size_t done = usual; QS_RARELY(done < text.size); done += 32)
        memcpy(at + done, text.data + done, 32);
    return at + text.size;
}

/* qs_equal for padded texts, with no call for short ones. */
QS_INLINE bool qs_equal_padded(struct qs_span a, struct qs_span b)
{
    if (a.size != b.size || QS_RARELY(a.size > 16))
        return qs_equal(a, b);
    return (((qs_load_word(a.data) ^ qs_load_word(b.data)) & qs_bytes_mask(a.size, 0)) |
            ((qs_load_word(a.data + 8) ^ qs_load_word(b.data + 8)) & qs_bytes_mask(a.size, 1))) == 0;
}

/* Sizes that few keys, bracketed keys and values are over. */
enum { QS_USUAL_KEY = 16, QS_USUAL_PATH = 32, QS_USUAL_VALUE = 48 };
_Static_assert((int)QS_USUAL_KEY >= (int)QS_NUMBER_ROOM,
               "numbers are written as keys from arrays of this size");

QS_INLINE void qs_append_padded(struct qs_buffer *buffer, struct qs_span text)
{
    char *at = qs_reserve(buffer, text.size);
    if (at)
        qs_commit(buffer, qs_put_padded(at, text, QS_USUAL_VALUE));
}

static inline char *qs_put(char *at, struct qs_span text)
{
    memcpy(at, text.data, text.size);
    return at + text.size;
}

#endif
