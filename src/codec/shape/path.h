/* Cuts a key of the form name[a][b] into its names. Inline, because it runs for every pair. */
#ifndef QS_PATH_H
#define QS_PATH_H

#include "codec/base/pairs.h"
#include "codec/base/word.h"
#include "codec/simd/kernels.h"
#include "codec/status.h"

struct qs_brackets {
    const struct qs_kernels *kernels;
    struct qs_set set;
};

static inline void qs_brackets_init(struct qs_brackets *brackets, const struct qs_kernels *kernels)
{
    *brackets = (struct qs_brackets){.kernels = kernels};
    qs_set_add_each(&brackets->set, "[]");
}

struct qs_path {
    size_t count; /* names past QS_MAX_DEPTH are only counted */
    struct qs_field names[QS_MAX_DEPTH + 1];
};

struct qs_bracket_cursor {
    const struct qs_brackets *brackets;
    struct qs_span key;
    size_t block;
    uint64_t unread;
};

QS_INLINE void qs_read_bracket_block(struct qs_bracket_cursor *cursor, size_t block)
{
    cursor->block = block;
    cursor->unread = cursor->brackets->kernels->match(cursor->key.data + block, &cursor->brackets->set) &
                     qs_low_bits(cursor->key.size - block);
}

/* The offset of the next bracket of either kind, or key.size. */
QS_INLINE size_t qs_next_bracket(struct qs_bracket_cursor *cursor)
{
    while (cursor->unread == 0) {
        if (cursor->block + 64 >= cursor->key.size)
            return cursor->key.size;
        qs_read_bracket_block(cursor, cursor->block + 64);
    }
    size_t offset = cursor->block + qs_lowest_bit(cursor->unread);
    cursor->unread &= cursor->unread - 1;
    return offset;
}

/* A key of any other form is a path of one name. `text` is padded. */
QS_INLINE void qs_read_path(const struct qs_brackets *brackets, const char *text, struct qs_field field,
                            struct qs_path *path)
{
    struct qs_span key = qs_field_in(text, field);
    struct qs_bracket_cursor cursor = {.brackets = brackets, .key = key};
    qs_read_bracket_block(&cursor, 0);
    size_t open;
    do
        open = qs_next_bracket(&cursor);
    while (open < key.size && key.data[open] == ']');

    path->names[0] = (struct qs_field){field.offset, (uint32_t)open};
    size_t count = 1;
    while (open < key.size) {
        size_t close = qs_next_bracket(&cursor);
        size_t next = qs_next_bracket(&cursor);
        if (open == 0 || next != close + 1 || key.data[open] != '[' || key.data[close] != ']') {
            path->names[0] = field;
            count = 1;
            break;
        }
        path->names[qs_min(count++, QS_MAX_DEPTH)] =
            (struct qs_field){field.offset + (uint32_t)open + 1, (uint32_t)(close - open - 1)};
        open = next;
    }
    path->count = count;
}

/* Whether the padded `key` has a [] in its path, so that each use of it adds an element. */
static inline bool qs_key_appends(const struct qs_brackets *brackets, struct qs_span key)
{
    struct qs_path path;
    qs_read_path(brackets, key.data, (struct qs_field){0, (uint32_t)key.size}, &path);
    return path.count > 1 && qs_holds(key, QS_LITERAL("[]"));
}

#endif
