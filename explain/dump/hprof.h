/* hprof.h: reads a heap dump in the HPROF format, versions 1.0.1 and 1.0.2, plain or gzipped. */
#pragma once

#include "explain/dump/heap.h"

/* Fills a zeroed `heap`. Gives NULL, or what is wrong with the file. Either way, call heap_free. */
const char *hprof_read(Heap *heap, const char *path);
