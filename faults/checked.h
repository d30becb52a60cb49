/* checked.h: the agent's own C memory. If the system refuses any, the agent says so and kills the JVM, since a verdict
 * must not rest on a record with a part missing. */
#pragma once

#include <stddef.h>

/* Gives what an allocator returned, unless that is NULL. */
void *checked(void *memory) __attribute__((returns_nonnull));
void *checked_malloc(size_t bytes);
char *checked_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
