/* Gives a buffer no more than was asked for, so that AddressSanitizer sees a reservation that is too
 * small, and moves it each time, so that it sees a stale pointer. */
#include "codec/base/buffer.h"
#include "support/wrap.h"

#include <stdlib.h>

/* Past this, to move a buffer at every step would take too long. */
enum { LARGEST_TIGHT_BUFFER = 32 << 10 };

WRAP(bool, qs_buffer_grow, (struct qs_buffer * buffer, size_t extra))
{
    if (extra > LARGEST_TIGHT_BUFFER || buffer->size > LARGEST_TIGHT_BUFFER)
        return __real_qs_buffer_grow(buffer, extra);
    buffer->capacity = buffer->size + extra + 1;
    buffer->data = realloc(buffer->data, buffer->capacity + QS_PADDING);
    return true;
}
