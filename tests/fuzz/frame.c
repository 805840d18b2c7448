#include "fuzz/frame.h"

#include "codec/utf8.h"
#include "support/wrap.h"

#include <stdlib.h>

enum { HEADER_SIZE = 4, MOST_READS = 64, LARGEST_TIGHT_BUFFER = 32 << 10 };

/* Gives a buffer no more than was asked for, so that AddressSanitizer sees a reservation that is too
 * small, and moves it each time, so that it sees a stale pointer. */
WRAP(bool, qs_buffer_grow, (struct qs_buffer * buffer, size_t extra))
{
    if (extra > LARGEST_TIGHT_BUFFER || buffer->size > LARGEST_TIGHT_BUFFER)
        return __real_qs_buffer_grow(buffer, extra);
    buffer->capacity = buffer->size + extra + 1;
    buffer->data = realloc(buffer->data, buffer->capacity + QS_PADDING);
    return true;
}

static struct trial read_trial(const uint8_t *data, size_t size)
{
    if (size < HEADER_SIZE)
        return (struct trial){.input = QS_LITERAL("")};
    struct qs_span input = {(const char *)data + HEADER_SIZE, size - HEADER_SIZE};
    return (struct trial){
        .choice = data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16,
        .read_size = 1 + data[3] + input.size / MOST_READS,
        .input = qs_first(input, qs_starts_with_utf16_bom(input) ? 0 : input.size), /* qs would exit */
    };
}

struct trial try_job(enum job job, const uint8_t *data, size_t size)
{
    struct trial trial = read_trial(data, size);
    require_agreement(choose_call(job, trial.choice, trial.input), trial.read_size);
    return trial;
}
