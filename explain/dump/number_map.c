/* number_map.c: open addressing with linear probing. */
#include "explain/dump/number_map.h"

#include "explain/dump/bulk.h"

struct NumberMapEntry {
    uint64_t key;
    uint32_t value;
};

static struct NumberMapEntry *entry_for(const NumberMap *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t at = (key ^ key >> 32) * 0x9E3779B97F4A7C15U >> (64 - __builtin_ctzl(map->capacity));
    while (map->entries[at].value && map->entries[at].key != key) at = (at + 1) & mask;
    return &map->entries[at];
}

uint32_t number_map_get(const NumberMap *map, uint64_t key) { return map->count ? entry_for(map, key)->value : 0; }

static void enlarge(NumberMap *map) {
    NumberMap larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 64};
    larger.entries = BULK_NEW(struct NumberMapEntry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value) *entry_for(&larger, map->entries[i].key) = map->entries[i];
    free(map->entries);
    *map = larger;
}

void number_map_put(NumberMap *map, uint64_t key, uint32_t value) {
    if (2 * map->count >= map->capacity) enlarge(map);
    struct NumberMapEntry *entry = entry_for(map, key);
    map->count += !entry->value;
    *entry = (struct NumberMapEntry){key, value};
}

void number_map_free(NumberMap *map) {
    free(map->entries);
    *map = (NumberMap){0};
}
