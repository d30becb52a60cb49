/* unload.h: frees the loaders that a full collection did not reach, with all their classes. */
#pragma once

#include "vm/base/base.h"

void unload_unmarked(void);
SHARED int64_t unload_class_count; /* so far, without array classes */
