#include "vm/core/handle.h"

#include "vm/base/map.h"

#include <stdlib.h>

/* A scope that straddles two chunks would otherwise allocate on every pass. */
static HandleChunk *spare_chunk;
/* By the stretch of memory in which each starts. A stretch is as long as a chunk, so no two share one. */
static Map all_chunks;

static uint64_t stretch_of(const void *address) { return MAP_KEY(address) / sizeof(HandleChunk); }

static HandleChunk *new_chunk(void) {
    HandleChunk *chunk = checked_realloc(NULL, sizeof *chunk);
    map_put(&all_chunks, stretch_of(chunk), chunk);
    return chunk;
}

static void free_chunk(HandleChunk *chunk) {
    map_remove(&all_chunks, stretch_of(chunk));
    free(chunk);
}

void handles_grow(HandleStack *handles) {
    HandleChunk *chunk = spare_chunk ? spare_chunk : new_chunk();
    spare_chunk = NULL;
    chunk->owner = handles;
    chunk->previous = handles->chunk;
    *handles = (HandleStack){chunk, chunk->slots, handle_chunk_end(chunk)};
}

void handles_drop_chunks(HandleStack *handles, const HandleChunk *keep) {
    while (handles->chunk != keep) {
        if (spare_chunk) free_chunk(spare_chunk);
        spare_chunk = handles->chunk;
        spare_chunk->owner = NULL;
        handles->chunk = spare_chunk->previous;
    }
}

static bool chunk_contains(const HandleStack *handles, HandleChunk *chunk, Object **slot) {
    return chunk && chunk->owner == handles && slot >= chunk->slots && slot < handles_top_in(handles, chunk);
}

bool handles_contain(const HandleStack *handles, Object **slot) {
    return chunk_contains(handles, handles->chunk, slot) ||
           chunk_contains(handles, map_get(&all_chunks, stretch_of(slot)), slot) ||
           chunk_contains(handles, map_get(&all_chunks, stretch_of(slot) - 1), slot);
}

void handles_visit(HandleStack *handles, RootVisitor visit, void *context) {
    for (HandleChunk *chunk = handles->chunk; chunk; chunk = chunk->previous) {
        Object **end = handles_top_in(handles, chunk);
        for (Object **slot = chunk->slots; slot < end; slot++) visit(slot, context);
    }
}
