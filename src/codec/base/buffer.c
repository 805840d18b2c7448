#include "codec/base/buffer.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_CAPACITY = 256, LARGE_CAPACITY = 8 << 20 };

/* With small pages, a large record spends a third of its time in page faults. */
static void ask_for_huge_pages(char *data, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t lead = (uintptr_t)data % (size_t)getpagesize();
    (void)madvise(data - lead, lead + size, MADV_HUGEPAGE);
#else
    (void)data, (void)size;
#endif
}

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
    if (capacity >= LARGE_CAPACITY)
        ask_for_huge_pages(data, capacity + QS_PADDING);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void qs_buffer_free(struct qs_buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct qs_buffer){0};
}

void qs_append(struct qs_buffer *buffer, struct qs_span text)
{
    char *at = qs_reserve(buffer, text.size);
    if (at)
        qs_commit(buffer, qs_put(at, text));
}
