/* Runs a command of qs inside this process, with stdin, stdout and stderr in memory.
 *
 * A test that goes through this runs the same code as the program does, from the options to the output. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

/* A usage error ends the process. */
struct call {
    const char *words; /* between spaces, or in single quotes: "parse --sep '; '" */
    struct qs_span input;
    const char *last_word;            /* one more, as it is, or NULL */
    const struct qs_kernels *kernels; /* NULL for the fastest */
    size_t read_size;                 /* the most that one read gives, or 0 for no limit */
    bool to_terminal;

    size_t jobs;       /* 0 for one thread */
    size_t block_size; /* 0 for the default */
    bool from_file;    /* stdin is a regular file, which threads read side by side; `read_size` is not used */
    bool keeps_notes;
};

struct outcome {
    struct qs_buffer output;
    struct qs_buffer messages; /* less the notes about likely mistakes, unless the call keeps them */
    int status;
};

struct outcome run_call(struct call call);
void free_outcome(struct outcome *outcome);

/* Makes stdin a regular file that holds `text`, until this is next called or run_call is. */
void put_on_stdin(struct qs_span text);

#endif
