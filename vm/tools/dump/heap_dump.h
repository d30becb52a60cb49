/* heap_dump.h: the occasions for a heap dump, and what is said about it. */
#pragma once

#include "vm/core/thread.h"

#include <stdio.h>

/* Says how it went, in HotSpot's words. */
bool heap_dump_and_report(FILE *report, const char *path, int gzip_level, const Thread *ran_out);

bool heap_dump_quietly(const char *path, const Thread *ran_out); /* for upcalls.dump_heap */
void heap_dump_on_out_of_memory(Thread *t, const char *message); /* for listeners.first_out_of_memory */
