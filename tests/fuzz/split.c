/* Finding a query, splitting it, and the flat shapes. */
#include "fuzz/frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_SPLIT, data, size);
    require_model_pairs(trial.input, trial.choice);
    require_model_values(trial.input, trial.choice);
    require_blanks_change_nothing(trial.input, trial.choice);
    return 0;
}
