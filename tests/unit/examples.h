/* Tests kept as tables. Each example runs on every code path, whole and a byte at a time. */
#ifndef TESTS_EXAMPLES_H
#define TESTS_EXAMPLES_H

#include "codec/base/span.h"

struct example {
    const char *words;
    struct qs_span input;
    struct qs_span output;
    const char *refusal; /* part of the message, or NULL if no record is refused */
    const char *file;
    int line;
    bool to_terminal;
};

/* The input and the output are literals, which may hold NULs. */
#define EXAMPLE(words, input, output, refusal, to_terminal) \
    { \
        words, {input, sizeof(input) - 1}, {output, sizeof(output) - 1}, refusal, __FILE__, __LINE__, \
            to_terminal \
    }
#define GIVES(words, input, output) EXAMPLE(words, input, output, NULL, false)
#define SHOWS(words, input, output) EXAMPLE(words, input, output, NULL, true)
#define REFUSES(words, input, output, refusal) EXAMPLE(words, input, output, refusal, false)

/* Each table ends with an example whose words are NULL. */
extern const struct example coding_examples[], finding_examples[], formatting_examples[], editing_examples[],
    stringifying_examples[];

#endif
