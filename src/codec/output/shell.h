/* Writes pairs as shell assignments that are safe to eval. */
#ifndef QS_SHELL_H
#define QS_SHELL_H

#include "codec/base/hash_table.h"
#include "codec/base/pairs.h"
#include "codec/base/status.h"
#include "codec/simd/kernels.h"

struct qs_shell_writer {
    const struct qs_kernels *kernels;
    struct qs_span prefix; /* padded */
    char line_end;
    bool terminal;
    struct qs_set not_in_names;
    struct qs_set not_in_quotes;
    struct qs_buffer names;
    struct qs_buffer variables;
};

/* Whether `prefix` is a shell name that ends in _, so that no key can complete a name such as PATH. */
bool qs_is_shell_prefix(struct qs_span prefix);

void qs_shell_writer_init(struct qs_shell_writer *writer, const struct qs_kernels *kernels,
                          struct qs_span prefix, char line_end, bool terminal);
void qs_shell_writer_free(struct qs_shell_writer *writer);

enum qs_status qs_write_shell(struct qs_shell_writer *writer, struct qs_table *table,
                              const struct qs_pairs *pairs, struct qs_buffer *out);

#endif
