/* Keys with brackets, read as trees. */
#include "fuzz/frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_NESTED, data, size);
    require_whole_json(trial.input, trial.choice);
    return 0;
}
