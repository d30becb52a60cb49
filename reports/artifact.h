/* artifact.h: reading the files that results name. On failure a call gives NULL or false, and errno says why. */
#pragma once

#include "reports/pool.h"

#include <stdbool.h>

/* A regular file's bytes, with a NUL after them. A file over 1 GiB is refused. */
char *artifact_read(Pool *pool, const char *path, size_t *length);

/* A regular file as TEXT_BLOCK. Past `limit` bytes its middle is left out, and the text says so. */
char *artifact_excerpt(Pool *pool, const char *path, size_t limit);

/* Prints "spillway: error: ACTION PATH: errno's text", and gives false. */
bool artifact_complain(const char *action, const char *path);
