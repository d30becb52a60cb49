/* array_range.h: the bounds check of intrinsics, which leave it to the method itself to throw. */
#pragma once

#include "vm/core/object.h"

static inline bool array_has_range(const Object *array, int64_t start, int64_t count) {
    return array && start >= 0 && count >= 0 && start + count <= array->length;
}
