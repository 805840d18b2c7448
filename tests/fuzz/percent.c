/* Percent coding, the UTF-8 check and charsets. */
#include "fuzz/frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_PERCENT, data, size);
    require_model_coding(trial.input, trial.choice);
    require_model_utf8(trial.input);
    require_unescape_undoes_escape(trial.input, trial.choice);
    return 0;
}
