/* The reader of key=value lines, and the quoted form. */
#include "fuzz/frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = try_job(JOB_LINES, data, size);
    require_stringify_undoes_lines(trial.input);
    return 0;
}
