/* Valid command lines for each job, chosen by a number. */
#ifndef TESTS_OPTION_SETS_H
#define TESTS_OPTION_SETS_H

#include "support/driver.h"

enum job {
    JOB_PERCENT,
    JOB_SPLIT,
    JOB_NESTED,
    JOB_EXPAND, /* lists, URLs and JSON inside values */
    JOB_JSON,
    JOB_LINES,
    JOB_EDIT,
    JOB_EDIT_TEXT,
    JOB_REPORT, /* count, grep and fields */
    JOB_TOTAL
};

/* 0 gives the job's plainest call. The words are good until this is next called. */
struct call choose_call(enum job job, uint32_t choice, struct qs_span input);

#endif
