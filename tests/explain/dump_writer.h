/* dump_writer.h: writes small HPROF dumps by hand, for what stock HotSpot cannot be made to write:
 * 4-byte addresses, allocation sites, ballast and chosen graphs. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Objects take addresses from DUMP_FIRST_OBJECT on. */
enum { DUMP_FIRST_OBJECT = 1000 };

typedef struct {
    FILE *file;
    unsigned id_size;
} DumpWriter;

/* The dump has a class Cache, whose static field `entries` refers to `entries`. */
DumpWriter dump_begin(const char *path, unsigned id_size, uint64_t entries);
void dump_array(DumpWriter *dump, uint64_t id, const uint64_t *elements, uint32_t count);
void dump_bytes(DumpWriter *dump, uint64_t id, uint32_t length);  /* allocated at Cache.put(Cache.java:7) */
void dump_instance(DumpWriter *dump, uint64_t id, uint64_t next); /* of Cache, which has one field */
void dump_thread(DumpWriter *dump, uint64_t id);
void dump_jni_root(DumpWriter *dump, uint64_t id);
void dump_end(DumpWriter *dump);
