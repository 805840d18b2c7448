/* Words what the pipeline has to say, and sets the exit status from it. */
#ifndef QS_REPORTER_H
#define QS_REPORTER_H

#include "pipeline/pipeline.h"

extern const struct reporter stderr_reporter;

/* The same, but it adds that a file with a problem is left as it was. */
extern const struct reporter in_place_reporter;

/* The same as the first, but it names the binary files that are passed over. */
extern const struct reporter check_reporter;

/* After a run: counts the files that were passed over, if they were too many to name. */
void report_unnamed_files(void);

#endif
