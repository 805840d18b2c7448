/* Whole commands, for the code between the codec's stages. This is far slower than the other targets. */
#include "codec/text/utf8.h"
#include "fuzz/input.h"
#include "support/invariants.h"
#include "support/option_sets.h"

enum { MOST_READS = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = read_input(data, size);
    const enum job job = (enum job)choose(&input, JOB_TOTAL);
    const size_t read_size = 1 + choose(&input, 32) + input.text.size / MOST_READS;
    if (!qs_starts_with_utf16_bom(input.text)) /* qs would exit */
        require_agreement(choose_call(job, input.choices, input.text), read_size);
    return 0;
}
