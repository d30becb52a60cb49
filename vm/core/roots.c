#include "vm/core/roots.h"

#include "vm/base/lowmem.h"

/* Chunks double in size, so that a loader with one class stays small. */
enum { FIRST_CHUNK_SLOTS = 4, LARGEST_CHUNK_SLOTS = 1 << 14 };

typedef struct RootChunk {
    struct RootChunk *next;
    uint32_t used, capacity;
    Object *slots[];
} RootChunk;

RootSet strong_roots, weak_roots;

static size_t chunk_bytes(uint32_t capacity) { return sizeof(RootChunk) + capacity * sizeof(Object *); }

/* A free slot holds the address of the next one, plus 1 so that it cannot be taken for an object. */
static bool is_free(Object *const *slot) { return (uintptr_t)*slot & 1; }

static Object **take_slot(RootSet *set) {
    Object **slot = set->free_slots;
    if (slot) {
        set->free_slots = (Object **)((uintptr_t)*slot - 1);
        return slot;
    }
    if (!set->chunks || set->chunks->used == set->chunks->capacity) {
        uint32_t capacity = set->chunks ? MIN(set->chunks->capacity * 2, LARGEST_CHUNK_SLOTS) : FIRST_CHUNK_SLOTS;
        RootChunk *chunk = lowmem_alloc(chunk_bytes(capacity));
        *chunk = (RootChunk){.next = set->chunks, .capacity = capacity};
        set->chunks = chunk;
    }
    return &set->chunks->slots[set->chunks->used++];
}

Object **roots_add(RootSet *set, Object *object) {
    Object **slot = take_slot(set);
    roots_store(set, slot, object);
    return slot;
}

void roots_remove(RootSet *set, Object **slot) {
    *slot = (Object *)((uintptr_t)set->free_slots + 1);
    set->free_slots = slot;
}

bool roots_contain(const RootSet *set, Object *const *slot) {
    for (const RootChunk *chunk = set->chunks; chunk; chunk = chunk->next)
        if (slot >= chunk->slots && slot < chunk->slots + chunk->used) return !is_free(slot);
    return false;
}

void roots_visit(RootSet *set, RootVisitor visit, void *context) {
    for (RootChunk *chunk = set->chunks; chunk; chunk = chunk->next)
        for (Object **slot = chunk->slots; slot < chunk->slots + chunk->used; slot++)
            if (!is_free(slot)) visit(slot, context);
}

void roots_free(RootSet *set) {
    while (set->chunks) {
        RootChunk *chunk = set->chunks;
        set->chunks = chunk->next;
        lowmem_free(chunk, chunk_bytes(chunk->capacity));
    }
    *set = (RootSet){0};
}
