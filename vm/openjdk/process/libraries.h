/* libraries.h: loading native libraries. */
#pragma once

/* dlopen, with the blocking calls of the library and its dependencies redirected. NULL with *error set. */
void *libraries_load(const char *path, const char **error);
