/* geometry.h: the sizes of the heap's generations, chosen from the flags as HotSpot's Serial collector does. */
#pragma once

#include "vm/base/base.h"

/* References are addresses divided by 8, in 32 bits. AddressSanitizer owns all from just below 2 GiB. */
#ifdef __SANITIZE_ADDRESS__
#define HEAP_CEILING (2 * GIB - 2 * MIB)
#else
#define HEAP_CEILING (32 * GIB - 2 * MIB)
#endif

enum { GENERATION_GRAIN = 64 * KIB, HEAP_GRAIN = 2 * MIB };
enum { LEAST_OLD_CHANGE = 192 * KIB }; /* MinHeapDeltaBytes */

/* Settles MaxHeapSize, InitialHeapSize, MaxNewSize, NewSize and OldSize, the last two being the generations' first
 * sizes. Returns NULL, or HotSpot's words for why the flags cannot be obeyed. */
const char *geometry_settle_flags(void);
size_t geometry_survivor_bytes(size_t young_bytes);
size_t geometry_eden_bytes(size_t young_bytes);
/* What the machine, or the container, has. */
size_t geometry_physical_memory(void);
