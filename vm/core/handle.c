#include "vm/core/handle.h"

#include <stdlib.h>

/* A scope that straddles two chunks would otherwise allocate on every pass. */
static HandleChunk *spare_chunk;

void handles_grow(HandleStack *handles) {
    HandleChunk *chunk = spare_chunk ? spare_chunk : checked_realloc(NULL, sizeof *chunk);
    spare_chunk = NULL;
    chunk->previous = handles->chunk;
    *handles = (HandleStack){chunk, chunk->slots, handle_chunk_end(chunk)};
}

void handles_drop_chunks(HandleStack *handles, const HandleChunk *keep) {
    while (handles->chunk != keep) {
        if (spare_chunk) free(spare_chunk);
        spare_chunk = handles->chunk;
        handles->chunk = spare_chunk->previous;
    }
}

void handles_visit(HandleStack *handles, RootVisitor visit, void *context) {
    for (HandleChunk *chunk = handles->chunk; chunk; chunk = chunk->previous) {
        Object **end = handles_top_in(handles, chunk);
        for (Object **slot = chunk->slots; slot < end; slot++) visit(slot, context);
    }
}
