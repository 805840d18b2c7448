#include "codec/base/buffer.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 256 };

bool qs_buffer_grow(struct qs_buffer *buffer, size_t extra)
{
    size_t capacity = buffer->capacity + buffer->capacity / 2;
    char *data = NULL;
    if (extra < SIZE_MAX / 2 - buffer->size) {
        if (capacity <= buffer->size + extra)
            capacity = buffer->size + extra + SMALLEST_CAPACITY;
        data = realloc(buffer->data, capacity + QS_PADDING);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void qs_buffer_free(struct qs_buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct qs_buffer){0};
}

struct qs_span qs_contents(const struct qs_buffer *buffer)
{
    static const char nothing[QS_PADDING];
    return (struct qs_span){buffer->data ? buffer->data : nothing, buffer->size};
}

void qs_append(struct qs_buffer *buffer, struct qs_span text)
{
    char *at = qs_reserve(buffer, text.size);
    if (at)
        qs_commit(buffer, qs_put(at, text));
}
