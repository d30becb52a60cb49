/* arena.h: scratch memory that is freed all at once. Whoever opens an arena closes it. */
#pragma once

#include "vm/base/base.h"

typedef struct {
    struct ArenaChunk *chunks;
    char *top, *end;
} Arena;

void *arena_alloc(Arena *arena, size_t bytes); /* zeroed, 8-aligned, never NULL */
void arena_close(Arena *arena);

#define SCRATCH_ARENA(name) ON_SCOPE_EXIT(arena_close) Arena name = {0}
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
