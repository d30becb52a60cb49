/* table.h: a hash table from strings to pointers, inside a pool. A zeroed Table is empty. */
#pragma once

#include "reports/pool.h"

typedef struct {
    struct TableSlot *slots;
    size_t count, capacity;
} Table;

/* Where the value for `key` is kept, until the next call. A new key's value is NULL, and the key is not copied. */
void **table_slot(Pool *pool, Table *table, const char *key);
