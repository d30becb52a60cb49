#include "vm/base/map.h"

#include <stdlib.h>

static uint32_t home_of(const Map *map, uint64_t key) {
    return (uint32_t)(((key ^ key >> 29) * GOLDEN_RATIO) >> 32) & (map->capacity - 1);
}

static MapEntry *probe(const Map *map, uint64_t key) {
    uint32_t i = home_of(map, key);
    while (map->entries[i].key && map->entries[i].key != key) i = (i + 1) & (map->capacity - 1);
    return &map->entries[i];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = checked_calloc(map->capacity, sizeof(MapEntry));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *probe(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void *map_get(const Map *map, uint64_t key) { return map->count ? probe(map, key)->value : NULL; }

void map_put(Map *map, uint64_t key, void *value) {
    if ((map->count + 1) * 3 > map->capacity * 2) grow(map);
    MapEntry *entry = probe(map, key);
    if (!entry->key) map->count++;
    *entry = (MapEntry){key, value};
}

void map_remove(Map *map, uint64_t key) {
    if (!map->count) return;
    MapEntry *entry = probe(map, key);
    if (!entry->key) return;
    *entry = (MapEntry){0};
    map->count--;
    /* The hole would end a probe early, so the rest of the run is placed again. */
    uint32_t mask = map->capacity - 1;
    for (uint32_t i = ((uint32_t)(entry - map->entries) + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        MapEntry moved = map->entries[i];
        map->entries[i] = (MapEntry){0};
        *probe(map, moved.key) = moved;
    }
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
