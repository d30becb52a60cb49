/* native_memory.h: the gate of the native region, for threads and Unsafe blocks. */
#pragma once

#include "vm/core/thread.h"

/* NULL if refused, with listeners told and nothing thrown: the class library makes the error. May GC. */
void *native_memory_alloc(Thread *t, size_t bytes);
void *native_memory_realloc(Thread *t, void *block, size_t bytes);
void native_memory_free(void *block);
size_t native_memory_used(void);
