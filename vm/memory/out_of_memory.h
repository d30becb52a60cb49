/* out_of_memory.h: the one way out for the errors of the heap and of class metadata, with HotSpot's hooks on it. */
#pragma once

#include "vm/core/hooks.h"

/* A gate has said no, really or on an agent's word. */
void out_of_memory_refuse(Thread *t, Region region, size_t bytes, bool injected, const char *message);
/* The same with no region full. */
void out_of_memory_throw(Thread *t, const char *message);
