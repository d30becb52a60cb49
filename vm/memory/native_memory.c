#include "vm/memory/native_memory.h"

#include "vm/core/options.h"
#include "vm/memory/gate.h"

#include <malloc.h>
#include <string.h>

/* Blocks are malloc's own, since JNI code may free what Unsafe allocated, and the reverse. */
static size_t used;

size_t native_memory_used(void) { return used; }

void *native_memory_alloc(Thread *t, size_t bytes) { return native_memory_realloc(t, NULL, bytes); }

/* A seeded run must not see what the memory held before. */
static void *resize(void *block, size_t old_bytes, size_t bytes) {
    if (!options.deterministic) return realloc(block, bytes);
    void *fresh = calloc(1, bytes);
    if (!fresh || !block) return fresh;
    memcpy(fresh, block, MIN(old_bytes, bytes));
    free(block);
    return fresh;
}

void *native_memory_realloc(Thread *t, void *block, size_t bytes) {
    bool admitted = gate_admits(t, SPILLWAY_REGION_NATIVE, bytes);
    size_t old_bytes = malloc_usable_size(block);
    void *resized = admitted ? resize(block, old_bytes, MAX(bytes, 1)) : NULL;
    if (resized)
        used = used - MIN(used, old_bytes) + malloc_usable_size(resized);
    else
        gate_refuse(t, SPILLWAY_REGION_NATIVE, bytes, !admitted);
    return resized;
}

void native_memory_free(void *block) {
    used -= MIN(used, malloc_usable_size(block));
    free(block);
}
