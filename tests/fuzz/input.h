/* A fuzzer's input is four bytes that choose the settings, and then a text. */
#ifndef TESTS_FUZZ_INPUT_H
#define TESTS_FUZZ_INPUT_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"
#include "fuzz/target.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fail_requirement(__FILE__, __LINE__, #condition))
#define CHOOSE(input, list) ((list)[choose(input, sizeof(list) / sizeof *(list))])

struct input {
    uint32_t choices;
    struct qs_span text; /* padded */
    const struct qs_kernels *kernels;
};

/* The text is good until this is next called. It has no more padding than the codec may read. */
struct input read_input(const uint8_t *data, size_t size);

/* Takes a number below `count` from the choices. */
uint32_t choose(struct input *input, size_t count);

/* A target may have parts, which it lists in a comment that starts with "Parts:". Each is fuzzed by itself,
 * so that a finding in one hides none in another. FUZZ_PART names the one to run; without it, all do. */
bool runs_part(const char *name);

/* Puts other text around the input's. A NUL follows the result, as one does a block. */
struct input surrounded(struct input input, const char *before, const char *after);

_Noreturn void fail_requirement(const char *file, int line, const char *condition);
void require_equal_texts(struct qs_span wanted, struct qs_span got);

/* A job appends its results to `out`. */
typedef void job_function(struct input input, struct qs_buffer *out);

/* Every code path must give `wanted`, which is then freed. */
void require_result(job_function *job, struct input input, struct qs_buffer *wanted);

/* Every code path must give the same. */
void require_paths_agree(job_function *job, struct input input);

#endif
