/* Edits, and patterns: the start of the input is used as one too. */
#include "fuzz/frame.h"

enum { LONGEST_PATTERN = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_EDIT, data, size);
    require_idle_edit(trial.input, trial.choice);
    require_model_order(trial.input);

    char pattern[LONGEST_PATTERN + 1] = "";
    qs_put(pattern, qs_first(trial.input, qs_min(qs_find_byte(trial.input, '\n'), LONGEST_PATTERN)));
    require_model_filter(trial.input, pattern, trial.choice % 2);
    return 0;
}
