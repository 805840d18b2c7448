#include "fuzz/frame.h"

#include "codec/text/utf8.h"

enum { HEADER_SIZE = 4, MOST_READS = 64 };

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
