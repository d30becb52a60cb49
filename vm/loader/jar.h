/* jar.h: reads entries from the bytes of a zip archive, which it does not trust. */
#pragma once

#include "vm/base/bytes.h"
#include "vm/base/vec.h"

typedef struct {
    Bytes name;
    const uint8_t *header; /* in the central directory */
} JarEntry;

typedef struct {
    const uint8_t *start; /* of the archive proper, after any script in front of it */
    const uint8_t *end;
    VEC(JarEntry) entries; /* sorted by name */
} Jar;

/* Borrows the bytes. If they are no archive, the jar is empty. */
Jar jar_open(const uint8_t *bytes, size_t length);
void jar_close(Jar *jar);
const JarEntry *jar_find(const Jar *jar, const char *name); /* NULL if there is none */
/* The content, which the caller frees; none if the entry is damaged. */
Bytes jar_read(const Jar *jar, const JarEntry *entry);
