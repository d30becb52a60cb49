/* place.h: where Spillway's own files are. */
#pragma once

#include "reports/pool.h"

/* A path under the prefix that this executable is installed in, wherever that has been moved. */
const char *place_installed(Pool *pool, const char *relative);

/* A file in PREFIX/lib/spillway; NULL after reporting that it is missing. */
const char *place_library(Pool *pool, const char *name);

/* This process's private temporary folder, which is removed at exit. */
const char *place_temporary(void);

/* A folder of the user's cache. If that cannot be written, or is another user's, it gives a spare. */
const char *place_cache(Pool *pool, const char *name);

/* A temporary folder to use in place of this one of the cache. The first call warns, giving the cause. */
const char *place_spare_cache(Pool *pool, const char *folder, const char *cause);
