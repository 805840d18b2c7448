/* Cuts a key of the form name[a][b], or name.a.b, into its names. Inline, because it runs for every pair. */
#ifndef QS_PATH_H
#define QS_PATH_H

#include "codec/base/status.h"
#include "codec/base/word.h"
#include "codec/simd/kernels.h"

struct qs_path_reader {
    const struct qs_kernels *kernels;
    struct qs_set marks; /* both brackets, and the dot if a.b stands for a[b] */
};

static inline void qs_path_reader_init(struct qs_path_reader *reader, const struct qs_kernels *kernels,
                                       bool dots)
{
    *reader = (struct qs_path_reader){.kernels = kernels};
    qs_set_add_each(&reader->marks, dots ? "[]." : "[]");
}

struct qs_path {
    size_t count; /* names past QS_MAX_DEPTH are only counted */
    struct qs_span names[QS_MAX_DEPTH + 1];
};

/* A padded key, and a bit for each mark that has yet to be passed in its first block.
 * Where the bits run out, the key is searched. */
struct qs_path_key {
    struct qs_span text;
    uint64_t marks;
};

/* The offset of the next mark, which is not before `from`; or the size of the key. */
QS_INLINE size_t qs_next_mark(const struct qs_path_reader *reader, struct qs_path_key *key, size_t from)
{
    if (QS_RARELY(key->marks == 0))
        return from + reader->kernels->find(qs_skip(key->text, from), &reader->marks);
    const size_t mark = qs_lowest_bit(key->marks);
    key->marks &= key->marks - 1;
    return mark;
}

/* The same, passing over the mark `plain`, which is part of a name there. */
QS_INLINE size_t qs_name_end(const struct qs_path_reader *reader, struct qs_path_key *key, size_t from,
                             char plain)
{
    size_t end = qs_next_mark(reader, key, from);
    while (QS_RARELY(key->text.data[end] == plain) && end < key->text.size)
        end = qs_next_mark(reader, key, end + 1);
    return end;
}

/* Returns false if the key is one plain name. */
QS_INLINE bool qs_read_path(const struct qs_path_reader *reader, struct qs_path_key key, struct qs_path *path)
{
    const char *const text = key.text.data;
    const size_t size = key.text.size;
    size_t at = qs_name_end(reader, &key, 0, ']');
    if (at == 0 || at == size)
        return false;
    path->names[0] = (struct qs_span){text, at};
    size_t count = 1;
    do {
        const size_t start = at + 1;
        size_t end;
        if (text[at] == '[') {
            end = qs_name_end(reader, &key, start, '.');
            if (end == size || text[end] != ']')
                return false;
            at = end + 1;
            key.marks &= key.marks - 1; /* a mark must come next, and the next pass checks that it does */
        } else {
            at = end = qs_name_end(reader, &key, start, ']');
            if (text[start - 1] != '.' || !qs_set_has(&reader->marks, '.') || end == start)
                return false;
        }
        path->names[qs_min(count++, QS_MAX_DEPTH)] = (struct qs_span){text + start, end - start};
    } while (at < size);
    path->count = count;
    return true;
}

/* If only one name in brackets follows the first `known` bytes, which end in its [, gives that name. */
QS_INLINE bool qs_read_last_name(struct qs_path_key key, size_t known, struct qs_span *name)
{
    *name = (struct qs_span){key.text.data + known, key.text.size - known - 1};
    return name->size < QS_BLOCK - known && key.marks >> known == 1ULL << name->size && *qs_end(*name) == ']';
}

/* Whether the padded `key` has a [] in its path, so that each use of it adds an element. */
static inline bool qs_key_appends(const struct qs_path_reader *reader, struct qs_span key)
{
    struct qs_path path;
    return qs_holds(key, QS_LITERAL("[]")) && qs_read_path(reader, (struct qs_path_key){key, 0}, &path);
}

#endif
