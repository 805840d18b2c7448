/* Whole records, from the operands or from stdin, a batch at a time. */
#ifndef QS_RECORDS_H
#define QS_RECORDS_H

#include "cli/arguments.h"
#include "cli/input.h"
#include "cli/report.h"

/* Each record is padded, and followed by its line end or a NUL. They lie in order in one text. */
struct batch {
    const struct qs_span *records;
    size_t count;
    struct origin first;
    bool too_large; /* there are no records: `first` is one that was skipped */
};

struct records {
    const struct arguments *arguments;
    struct input input;
    size_t scanned; /* how much of the pending input is known to hold no line end */
    size_t taken;   /* records so far */
    bool skipping;  /* the rest of a line that is too large */
    struct qs_buffer ends, spans;
};

void records_open(struct records *records, const struct arguments *arguments);
void records_close(struct records *records);

/* Returns false at the end. A batch is good until the next call. */
bool records_next(struct records *records, struct batch *batch);

static inline struct origin origin_in(const struct batch *batch, size_t index)
{
    return (struct origin){batch->first.unit, batch->first.number + index};
}

#endif
