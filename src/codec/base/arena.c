#include "codec/base/arena.h"

#include <stdlib.h>

enum { USUAL_CHUNK = 64 << 10 };

struct qs_arena_chunk {
    struct qs_arena_chunk *previous;
    size_t size;
    char bytes[];
};

bool qs_arena_grow(struct qs_arena *arena, size_t size)
{
    size = size < USUAL_CHUNK ? USUAL_CHUNK : size + 8;
    struct qs_arena_chunk *chunk = arena->spare;
    if (chunk && size == USUAL_CHUNK)
        arena->spare = chunk->previous;
    else
        chunk = malloc(sizeof *chunk + size + QS_PADDING);
    if (!chunk) {
        arena->failed = true;
        return false;
    }
    chunk->previous = arena->top.chunk;
    chunk->size = size;
    arena->top = (struct qs_arena_mark){chunk, chunk->bytes, chunk->bytes + size};
    return true;
}

/* Chunks of the usual size are kept, so that a steady run makes no call to malloc. */
void qs_arena_drop_chunks(struct qs_arena *arena, const struct qs_arena_chunk *kept)
{
    for (struct qs_arena_chunk *chunk; (chunk = arena->top.chunk) != kept;) {
        arena->top.chunk = chunk->previous;
        if (chunk->size == USUAL_CHUNK) {
            chunk->previous = arena->spare;
            arena->spare = chunk;
        } else {
            free(chunk);
        }
    }
}

void qs_arena_free(struct qs_arena *arena)
{
    qs_arena_release(arena, (struct qs_arena_mark){0});
    for (struct qs_arena_chunk *chunk; (chunk = arena->spare); free(chunk))
        arena->spare = chunk->previous;
}
