/* Runs a command of qs inside this process, with stdin, stdout and stderr in memory.
 *
 * The unit tests and the fuzzers reach the codec only through this. So they run the same glue as the
 * program does, and need no change when the codec's own interfaces do. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

/* A usage error, or input that starts with a UTF-16 byte order mark, ends the process. */
struct call {
    const char *words; /* between spaces, or in single quotes: "parse --sep '; '" */
    struct qs_span input;
    const char *last_word;            /* one more, as it is, or NULL */
    const struct qs_kernels *kernels; /* NULL for the fastest */
    size_t read_size;                 /* the most that one read gives, or 0 for no limit */
    bool to_terminal;
};

struct outcome {
    struct qs_buffer output;
    struct qs_buffer messages; /* less the notes about likely mistakes */
    int status;
};

struct outcome run_call(struct call call);
void free_outcome(struct outcome *outcome);

#endif
