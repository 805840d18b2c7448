/* The JSON reader, and how it finds its way again after a bad record. */
#include "fuzz/frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_JSON, data, size);
    require_stringify_undoes_pairs(trial.input);
    return 0;
}
