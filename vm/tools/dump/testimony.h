/* testimony.h: what this VM knows of a memory error and a heap dump has no place for: the refusal, allocation sites,
 * the sizes of loaders and frames, and the intern pool. It goes into the dump as JSON; docs/explain.md lists the keys.
 */
#pragma once

#include "vm/core/thread.h"

/* Before any Java code runs. If `folder` is not NULL, each region's first refusal is dumped there, as 1.hprof,
 * 2.hprof and so on. If one cannot be written, any file "none-lost" there is removed: that works on a full disk. */
void testimony_start(const char *folder);

/* For the caller to free; NULL unless testimony_start was called. `ran_out` may be NULL. It calls sites_index. */
char *testimony_text(const Thread *ran_out);
