/* Standard output. Results gather in one buffer, which holds only whole ones between records. */
#ifndef QS_OUTPUT_H
#define QS_OUTPUT_H

#include "cli/report.h"
#include "codec/base/buffer.h"
#include "codec/base/status.h"
#include "pipeline/write.h"

enum { OUTPUT_HIGH_WATER = 256 << 10 };

extern struct qs_buffer output;

void output_flush(void);

/* Reports a refusal, after the results before it. Quits if memory ran out. */
void output_refuse(enum qs_status status, struct origin origin);

/* Keeps a record's result, which began at `start`, or takes it back and says why. */
static inline void output_settle(size_t start, enum qs_status status, struct origin origin)
{
    if (QS_RARELY(status != QS_OK || output.failed)) {
        output.size = start;
        output_refuse(output.failed ? QS_NO_MEMORY : status, origin);
    } else if (QS_RARELY(output.size > OUTPUT_HIGH_WATER)) {
        output_flush();
    }
}

#endif
