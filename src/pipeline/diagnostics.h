/* Messages about a block. They travel with its result, and are written in their place among the output. */
#ifndef QS_DIAGNOSTICS_H
#define QS_DIAGNOSTICS_H

#include "cli/report.h"
#include "codec/base/buffer.h"
#include "codec/base/status.h"

struct block;
struct result;

struct diagnostics {
    struct qs_buffer entries;
};

/* Each of these stands after the output so far. `at` is any byte of the record that it is about, or the
 * end of that; it gives the message its place, such as "line 7". From `finish`, `block` and `at` are NULL. */

/* QS_NO_MEMORY ends the run, as does an output buffer that has failed. */
void refuse_record(struct result *result, const struct block *block, const char *at, enum qs_status status);

/* A note is given once in a run. Two are the same note if `message`, which is static, is the same pointer. */
void add_note(struct result *result, const struct block *block, const char *at, const char *message);

#endif
