/* lowmem.h: VM metadata below 4 GiB, so that headers and instructions can name it in 32 bits.
 * Blocks never move. Limits are the business of metaspace, which charges what it takes from here. */
#pragma once

#include "vm/base/base.h"

typedef uint32_t LowPtr;

static inline LowPtr low_from(const void *block) { return (LowPtr)(uintptr_t)block; }
static inline void *low_to(LowPtr low) { return (void *)(uintptr_t)low; }

void *lowmem_alloc(size_t bytes);   /* zeroed, 16-aligned, never NULL */
bool lowmem_has_room(size_t bytes); /* for a request that may be refused instead */
void lowmem_free(void *block, size_t bytes);
/* After many blocks were freed: joins neighbours, so that they serve any size and their pages go back to the system. */
void lowmem_trim(void);
/* Moves it all into huge pages, if the kernel will: a fork then has far fewer pages to copy and to free. */
void lowmem_gather(void);
/* The first address above this memory: the Java heap may start there. */
uintptr_t lowmem_end(void);
