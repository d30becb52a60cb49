/* dump_writer.c: each heap record gets a segment of its own, which the format allows. */
#include "tests/explain/dump_writer.h"

#include <string.h>

enum { NAME_CACHE = 1, NAME_ARRAY, NAME_ENTRIES, NAME_PUT, NAME_FILE, CACHE_CLASS, ARRAY_CLASS, FRAME, TRACE };

static void put(DumpWriter *dump, uint64_t number, unsigned size) {
    while (size--) fputc(size < sizeof number ? (int)(number >> 8 * size & 0xFF) : 0, dump->file);
}

static void put_id(DumpWriter *dump, uint64_t id) { put(dump, id, dump->id_size); }

static void begin_record(DumpWriter *dump, unsigned tag, size_t ids, size_t other_bytes) {
    put(dump, tag, 1);
    put(dump, 0, 4);
    put(dump, ids * dump->id_size + other_bytes, 4);
}

static void begin_heap_record(DumpWriter *dump, unsigned tag, uint64_t id, size_t more_ids, size_t other_bytes) {
    begin_record(dump, 0x1C, 1 + more_ids, 1 + other_bytes);
    put(dump, tag, 1);
    put_id(dump, id);
}

static void put_name(DumpWriter *dump, uint64_t id, const char *name) {
    begin_record(dump, 0x01, 1, strlen(name));
    put_id(dump, id);
    fputs(name, dump->file);
}

static void put_class(DumpWriter *dump, uint64_t id, uint64_t name, uint64_t entries) {
    begin_record(dump, 0x02, 2, 8);
    put(dump, id, 4);
    put_id(dump, id);
    put(dump, 0, 4);
    put_id(dump, name);

    begin_heap_record(dump, 0x20, id, 9, 16);
    put(dump, 0, 4 + 6 * dump->id_size + 4 + 2); /* no trace, superclass, loader or constants */
    put(dump, 1, 2);
    put_id(dump, NAME_ENTRIES);
    put(dump, 2, 1);
    put_id(dump, entries);
    put(dump, 1, 2);
    put_id(dump, NAME_ENTRIES);
    put(dump, 2, 1);
}

static void put_trace(DumpWriter *dump) {
    begin_record(dump, 0x04, 4, 8);
    put_id(dump, FRAME);
    put_id(dump, NAME_PUT);
    put_id(dump, 0);
    put_id(dump, NAME_FILE);
    put(dump, CACHE_CLASS, 4);
    put(dump, 7, 4);

    begin_record(dump, 0x05, 1, 12);
    put(dump, TRACE, 4);
    put(dump, 0, 4);
    put(dump, 1, 4);
    put_id(dump, FRAME);
}

DumpWriter dump_begin(const char *path, unsigned id_size, uint64_t entries) {
    static const char magic[] = "JAVA PROFILE 1.0.2";
    static const char *const names[] = {"Cache", "[Ljava/lang/Object;", "entries", "put", "Cache.java"};
    DumpWriter dump = {fopen(path, "w"), id_size};
    fwrite(magic, 1, sizeof magic, dump.file);
    put(&dump, id_size, 4);
    put(&dump, 0, 8);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) put_name(&dump, NAME_CACHE + i, names[i]);
    put_class(&dump, CACHE_CLASS, NAME_CACHE, entries);
    put_class(&dump, ARRAY_CLASS, NAME_ARRAY, 0);
    put_trace(&dump);
    return dump;
}

void dump_array(DumpWriter *dump, uint64_t id, const uint64_t *elements, uint32_t count) {
    begin_heap_record(dump, 0x22, id, 1 + count, 8);
    put(dump, 0, 4);
    put(dump, count, 4);
    put_id(dump, ARRAY_CLASS);
    for (uint32_t i = 0; i < count; i++) put_id(dump, elements[i]);
}

void dump_bytes(DumpWriter *dump, uint64_t id, uint32_t length) {
    begin_heap_record(dump, 0x23, id, 0, 9 + length);
    put(dump, TRACE, 4);
    put(dump, length, 4);
    put(dump, 8, 1);
    fseek(dump->file, length, SEEK_CUR);
}

void dump_instance(DumpWriter *dump, uint64_t id, uint64_t next) {
    begin_heap_record(dump, 0x21, id, 2, 8);
    put(dump, 0, 4);
    put_id(dump, CACHE_CLASS);
    put(dump, dump->id_size, 4);
    put_id(dump, next);
}

void dump_thread(DumpWriter *dump, uint64_t id) {
    begin_heap_record(dump, 0x08, id, 0, 8);
    put(dump, 1, 4);
    put(dump, TRACE, 4);
}

void dump_jni_root(DumpWriter *dump, uint64_t id) {
    begin_heap_record(dump, 0x01, id, 1, 0);
    put_id(dump, 0);
}

void dump_end(DumpWriter *dump) {
    begin_record(dump, 0x2C, 0, 0);
    fclose(dump->file);
}
