/* Seeded input for the property tests, rich in the bytes that matter and of every length. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include "codec/base/buffer.h"

enum sample_kind {
    SAMPLE_BYTES,
    SAMPLE_UTF8,
    SAMPLE_QUERIES,
    SAMPLE_NESTED,
    SAMPLE_JSON,
    SAMPLE_LINES,
    SAMPLE_TEXT,
    SAMPLE_KINDS
};

/* The same seed gives the same numbers and samples on every machine. */
void seed_samples(uint64_t seed);
uint32_t random_number(void);

/* Good until the next one is made. */
struct qs_span random_sample(enum sample_kind kind);

/* Up to `longest` of the `letters`, which is under 64. Good until the next one is made. */
const char *random_word(const char *letters, size_t longest);

#endif
