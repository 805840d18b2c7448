/* Valid command lines for each job, chosen by a number. */
#ifndef TESTS_OPTION_SETS_H
#define TESTS_OPTION_SETS_H

#include "support/driver.h"

enum job { JOB_PERCENT, JOB_SPLIT, JOB_NESTED, JOB_JSON, JOB_LINES, JOB_EDIT, JOB_COUNT };

/* 0 gives the job's plainest call. The words are good until this is next called. */
struct call choose_call(enum job job, uint32_t choice, struct qs_span input);

#endif
