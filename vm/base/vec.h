/* vec.h: a growable array of any type. Zeroed, it is empty. */
#pragma once

#include "vm/base/base.h"

#include <stdlib.h>

#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

#define VEC_RESERVE(vec, wanted)                                                              \
    do {                                                                                      \
        if (unlikely((wanted) > (vec).capacity)) {                                            \
            (vec).capacity = (wanted)*2 + 6;                                                  \
            (vec).items = checked_realloc((vec).items, (vec).capacity * sizeof *(vec).items); \
        }                                                                                     \
    } while (0)

#define VEC_PUSH(vec, ...)                      \
    do {                                        \
        VEC_RESERVE(vec, (vec).count + 1);      \
        (vec).items[(vec).count] = __VA_ARGS__; \
        (vec).count++;                          \
    } while (0)

#define VEC_POP(vec) ((vec).items[--(vec).count])
#define VEC_FREE(vec) (free((vec).items), (vec).items = NULL, (vec).count = (vec).capacity = 0)

/* `item` points at each element in turn. The body must not grow the array. */
#define FOR_EACH(item, vec) \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count; item++)
