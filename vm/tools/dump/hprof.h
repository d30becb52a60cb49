/* hprof.h: writes the heap in the format HPROF 1.0.2. An object's id is its address, and a class's is its mirror's. */
#pragma once

#include "vm/core/thread.h"

/* Neither collects nor allocates in the heap. The stack of `ran_out`, which may be NULL, is shown constructing an
 * OutOfMemoryError, by which analysers know that thread. False with errno set, and no file left. */
MUST_CHECK bool hprof_write(const char *path, int gzip_level, const Thread *ran_out);
