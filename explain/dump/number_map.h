/* number_map.h: a map from numbers to numbers, in which 0 means absent. Zeroed, it is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct NumberMapEntry *entries;
    size_t count, capacity;
} NumberMap;

uint32_t number_map_get(const NumberMap *map, uint64_t key);
void number_map_put(NumberMap *map, uint64_t key, uint32_t value); /* `value` is not 0 */
void number_map_free(NumberMap *map);
