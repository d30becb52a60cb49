#include "vm/base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 32 * KIB };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    char bytes[];
} ArenaChunk;

void *arena_alloc(Arena *arena, size_t bytes) {
    bytes = ALIGN_UP(MAX(bytes, 1), 8);
    if ((size_t)(arena->end - arena->top) < bytes) {
        size_t room = MAX(bytes, CHUNK_BYTES);
        ArenaChunk *chunk = checked_realloc(NULL, sizeof *chunk + room);
        chunk->next = arena->chunks;
        *arena = (Arena){chunk, chunk->bytes, chunk->bytes + room};
    }
    arena->top += bytes;
    return memset(arena->top - bytes, 0, bytes);
}

void arena_close(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
