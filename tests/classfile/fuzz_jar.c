/* fuzz_jar.c: opens any bytes as a jar, and finds and reads its entries. */
#include "vm/loader/jar.h"

#include <string.h>

enum { MAX_READ_ENTRIES = 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Jar jar = jar_open(data, size);
    for (size_t i = 0; i < MIN(jar.entries.count, MAX_READ_ENTRIES); i++) {
        const JarEntry *entry = &jar.entries.items[i];
        AUTO_FREE char *name = checked_format("%.*s", (int)entry->name.length, entry->name.data);
        if (strlen(name) == entry->name.length && !jar_find(&jar, name)) abort();
        free((void *)jar_read(&jar, entry).data);
    }
    jar_close(&jar);
    return 0;
}
