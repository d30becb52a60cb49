/* map.h: a hash table from non-zero 64-bit keys, usually pointers, to pointers. Zeroed, it is empty.
 * Its order depends on the keys, so nothing that a program can see may follow it. */
#pragma once

#include "vm/base/base.h"

typedef struct {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries; /* `capacity` of them; unused ones have the key 0 */
    uint32_t count, capacity;
} Map;

#define MAP_KEY(pointer) ((uint64_t)(uintptr_t)(pointer))

void *map_get(const Map *map, uint64_t key); /* NULL if absent */
void map_put(Map *map, uint64_t key, void *value);
void map_remove(Map *map, uint64_t key);
void map_free(Map *map);
