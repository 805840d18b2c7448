/* What the fuzz targets share. Each is one file that defines LLVMFuzzerTestOneInput. */
#ifndef TESTS_FUZZ_FRAME_H
#define TESTS_FUZZ_FRAME_H

#include "support/invariants.h"
#include "support/option_sets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A fuzzer's input is three bytes that choose the options, one for the size of a read, then stdin. */
struct trial {
    uint32_t choice;
    size_t read_size;
    struct qs_span input;
};

/* Runs the job's chosen command on every code path, whole and in pieces, and requires one outcome.
 * Returns the trial, for the target's own laws. */
struct trial try_job(enum job job, const uint8_t *data, size_t size);

#endif
