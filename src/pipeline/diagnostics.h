/* Messages about a block. They travel with its result, and are written in their place among the output. */
#ifndef QS_DIAGNOSTICS_H
#define QS_DIAGNOSTICS_H

#include "codec/base/buffer.h"
#include "codec/base/status.h"
#include "codec/simd/kernels.h"

struct block;
struct result;

/* So many refusals are described in a run. The rest are only counted. */
enum { DESCRIBED_REFUSALS = 10 };

struct place {
    const char *file; /* NULL for stdin and for operands */
    size_t number;    /* of the line or the operand; 0 for a message that has no place */
    bool is_operand;
};

struct diagnostic {
    struct place place;
    size_t output_size; /* it stands after so much output */
    const char *note;   /* NULL for a refusal */
    enum qs_status status;
    char *wording; /* owned; if not NULL, it stands for `status` */
};

struct diagnostics {
    struct qs_buffer entries;
    size_t refusals; /* only the first DESCRIBED_REFUSALS have an entry */
    size_t doubts;   /* those of them that leave the rest of the record, and so of the file, to be edited */

    /* For counting lines. `kernels` is NULL if an input is one record. */
    const struct qs_kernels *kernels;
    char line_end;
};

/* Each of these stands after the output so far. `at` is any byte of the record that it is about, or the
 * end of that; it gives the message its place, such as "line 7". From `finish`, `block` and `at` are NULL. */

/* QS_NO_MEMORY ends the run, as does an output buffer that has failed. */
void refuse_record(struct result *result, const struct block *block, const char *at, enum qs_status status);

/* The same, in the caller's words, which are copied. `line` may be in an earlier block of the input. For an
 * operand it is its number. */
void refuse_line(struct result *result, const struct block *block, size_t line, struct qs_span wording);

/* A note is given once in a run. Two are the same note if `message`, which is static, is the same pointer. */
void add_note(struct result *result, const struct block *block, const char *at, const char *message);

/* The rest is for the driver. */

static inline size_t diagnostic_count(const struct diagnostics *diagnostics)
{
    return diagnostics->entries.size / sizeof(struct diagnostic);
}

static inline struct diagnostic *diagnostic_at(const struct diagnostics *diagnostics, size_t index)
{
    return (struct diagnostic *)(void *)diagnostics->entries.data + index;
}

void clear_diagnostics(struct diagnostics *diagnostics);

#endif
