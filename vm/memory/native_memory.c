#include "vm/memory/native_memory.h"

#include "vm/base/map.h"
#include "vm/core/options.h"
#include "vm/memory/gate.h"

#include <malloc.h>
#include <string.h>

/* Blocks are malloc's own, since JNI code may free what Unsafe allocated, and the reverse. */
static size_t used;
/* In a seeded run: how much malloc adds to a block depends on its past, which a fork and a replay do not share. */
static Map asked_bytes;

static size_t charge(const void *block, size_t bytes) {
    if (!options.deterministic) return malloc_usable_size((void *)block);
    map_put(&asked_bytes, MAP_KEY(block), (void *)bytes);
    return bytes;
}

static size_t charge_of(const void *block) {
    if (!options.deterministic) return malloc_usable_size((void *)block);
    return block ? (size_t)map_get(&asked_bytes, MAP_KEY(block)) : 0;
}

static void discharge(uint64_t key, size_t bytes) {
    used -= MIN(used, bytes);
    if (options.deterministic && bytes) map_remove(&asked_bytes, key);
}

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
    size_t old_bytes = malloc_usable_size(block), old_charge = charge_of(block);
    uint64_t old_key = MAP_KEY(block);
    void *resized = admitted ? resize(block, old_bytes, MAX(bytes, 1)) : NULL;
    if (!resized) {
        gate_refuse(t, SPILLWAY_REGION_NATIVE, bytes, !admitted);
        return NULL;
    }
    discharge(old_key, old_charge);
    used += charge(resized, MAX(bytes, 1));
    return resized;
}

void native_memory_free(void *block) {
    discharge(MAP_KEY(block), charge_of(block));
    free(block);
}
