/* entropy.h: what stands in for the system's randomness under a seed. */
#pragma once

#include "vm/base/base.h"

void entropy_fill(void *buffer, size_t bytes);
