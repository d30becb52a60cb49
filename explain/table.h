/* table.h: arrays and maps for millions of entries. Unlike a Pool's lists they can be freed one by one. */
#pragma once

#include "reports/pool.h"

#include <stdint.h>
#include <stdlib.h>

#define TABLE_NEW(Type, count) ((Type *)pool_require(calloc((size_t)(count) + 1, sizeof(Type))))

/* Appends to a LIST whose items belong to malloc. */
#define TABLE_PUSH(list, item)                                                               \
    do {                                                                                     \
        if ((list).count == (list).capacity)                                                 \
            (list).items = table_grow((list).items, &(list).capacity, sizeof *(list).items); \
        (list).items[(list).count++] = item;                                                 \
    } while (0)

void *table_grow(void *items, size_t *capacity, size_t item_size);

/* A map from numbers to numbers, in which 0 means absent. Zeroed, it is empty. */
typedef struct {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

uint32_t table_get(const Table *table, uint64_t key);
void table_put(Table *table, uint64_t key, uint32_t value); /* `value` is not 0 */
void table_free(Table *table);
