/* bulk.h: arrays for millions of entries. Unlike a Pool's lists they belong to malloc, and can be freed one by one. */
#pragma once

#include "reports/pool.h"

#include <stdlib.h>

#define BULK_NEW(Type, count) ((Type *)pool_require(calloc((size_t)(count) + 1, sizeof(Type))))

/* Appends to a LIST. */
#define BULK_PUSH(list, item)                                                               \
    do {                                                                                    \
        if ((list).count == (list).capacity)                                                \
            (list).items = bulk_grow((list).items, &(list).capacity, sizeof *(list).items); \
        (list).items[(list).count++] = item;                                                \
    } while (0)

static inline void *bulk_grow(void *items, size_t *capacity, size_t item_size) {
    *capacity = *capacity ? 2 * *capacity : 256;
    return pool_require(reallocarray(items, *capacity, item_size));
}
