/* Cuts a key of the form name[a][b], or name.a.b, into its names. */
#ifndef QS_PATH_H
#define QS_PATH_H

#include "codec/base/pairs.h"
#include "codec/base/status.h"
#include "codec/base/word.h"
#include "codec/simd/kernels.h"

struct qs_path_reader {
    const struct qs_kernels *kernels;
    bool dots; /* a.b stands for a[b] */
    struct qs_set brackets;
    struct qs_set openers; /* the bytes that end a name outside brackets */
};

struct qs_path {
    size_t count; /* names past QS_MAX_DEPTH are only counted */
    struct qs_field names[QS_MAX_DEPTH + 1];
};

void qs_path_reader_init(struct qs_path_reader *reader, const struct qs_kernels *kernels, bool dots);

/* Reads the path of `key`, which lies in the padded `text`. Its first `known` bytes are whole names, and
 * are left out. Returns false if the key is one plain name. */
bool qs_read_path(const struct qs_path_reader *reader, const char *text, struct qs_field key, size_t known,
                  struct qs_path *path);

/* Whether the padded `key` has a [] in its path, so that each use of it adds an element. */
bool qs_key_appends(const struct qs_path_reader *reader, struct qs_span key);

#endif
