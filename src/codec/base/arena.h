/* Memory that is taken piece by piece and given back all at once. A piece never moves, and is padded. */
#ifndef QS_ARENA_H
#define QS_ARENA_H

#include "codec/base/span.h"

struct qs_arena_chunk;

/* How much of an arena is in use. */
struct qs_arena_mark {
    struct qs_arena_chunk *chunk;
    char *free, *end;
};

/* All zeros is an empty arena. */
struct qs_arena {
    struct qs_arena_mark top;
    struct qs_arena_chunk *spare;
    bool failed; /* an allocation failed. It stays set */
};

bool qs_arena_grow(struct qs_arena *arena, size_t size);
void qs_arena_free(struct qs_arena *arena);

static inline size_t qs_aligned_size(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Returns NULL if memory ran out. */
static inline void *qs_arena_take(struct qs_arena *arena, size_t size)
{
    size = qs_aligned_size(size);
    if (QS_RARELY((uintptr_t)arena->top.end - (uintptr_t)arena->top.free <= size) &&
        !qs_arena_grow(arena, size))
        return NULL;
    char *piece = arena->top.free;
    arena->top.free += size;
    return piece;
}

/* Gives back all of the last piece but its first `size` bytes. */
static inline void qs_arena_shorten(struct qs_arena *arena, void *piece, size_t size)
{
    arena->top.free = (char *)piece + qs_aligned_size(size);
}

void qs_arena_drop_chunks(struct qs_arena *arena, const struct qs_arena_chunk *kept);

/* Gives back what was taken since `top` was `mark`. All zeros stands for everything. */
static inline void qs_arena_release(struct qs_arena *arena, struct qs_arena_mark mark)
{
    if (QS_RARELY(arena->top.chunk != mark.chunk))
        qs_arena_drop_chunks(arena, mark.chunk);
    arena->top = mark;
}

#endif
