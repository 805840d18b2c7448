/* The one driver of all commands that read records: it reads, runs the command on every core, and writes.
 *
 *   file_list   names the inputs, and walks directories
 *   scheduler   threads take jobs, and a bounded queue keeps their results in order
 *   reader      reads an input in chunks, through `signature`, and `gzip` or `unpacker`
 *   cutter      joins chunks into blocks of whole records, one chunk at a time
 *   sink        writes results and messages, to stdout or through `replacement` */
#ifndef QS_PIPELINE_H
#define QS_PIPELINE_H

#include "pipeline/command.h"
#include "pipeline/problem.h"

struct progress {
    uint64_t done, size; /* in bytes, of all files */
    size_t files_done, file_count;
};

/* The first two are called one at a time, in the order of the input. */
struct reporter {
    void (*describe)(const struct diagnostic *diagnostic);
    void (*count_refusals)(size_t count); /* described or not */

    /* `file` is NULL for stdin. For a problem that ends the run, it must call exit(), on any thread. */
    void (*report_problem)(const char *file, struct problem problem);

    /* Only if the pipeline `shows_progress`. NULL takes it away, before output and at the end. */
    void (*show_progress)(const struct progress *progress);
};

enum framing {
    FRAMING_LINES, /* LF ends a record, and a byte order mark is not data */
    FRAMING_NUL,   /* NUL ends a record */
    FRAMING_WHOLE, /* an input is one record. Its block is given even if it is empty */
};

enum { DEFAULT_BLOCK_SIZE = 256 << 10 };

struct pipeline {
    const struct command *command;
    const struct reporter *reporter;
    const struct qs_kernels *kernels;

    /* Each is padded, and a NUL follows it. There is at least one. */
    const struct qs_span *operands;
    size_t operand_count;
    bool operands_are_files; /* "-" is then stdin */
    bool in_place;
    bool is_recursive;
    bool skips_source_code;
    bool shows_progress;
    bool shares_terminal; /* stdout may reach the terminal that shows the progress */

    enum framing framing;
    size_t jobs;         /* the most threads, or 0 for one for each CPU */
    size_t block_size;   /* how much is read at a time */
    size_t record_limit; /* more than a block and a signature */
};

struct totals {
    size_t changes;       /* of the results that were written; in place, of the files that were replaced */
    size_t changed_files; /* in place */
    bool was_interrupted;
};

/* Returns when everything has been written. */
struct totals run_pipeline(const struct pipeline *pipeline);

static inline char record_end(const struct pipeline *pipeline)
{
    return pipeline->framing == FRAMING_NUL ? '\0' : '\n';
}

#endif
