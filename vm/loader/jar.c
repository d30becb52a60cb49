#include "vm/loader/jar.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    LOCAL_SIGNATURE = 0x04034B50,
    CENTRAL_SIGNATURE = 0x02014B50,
    END_SIGNATURE = 0x06054B50,
    END64_SIGNATURE = 0x06064B50,
    LOCATOR64_SIGNATURE = 0x07064B50,
    LOCAL_BYTES = 30,
    CENTRAL_BYTES = 46,
    END_BYTES = 22,
    END64_BYTES = 56,
    LOCATOR64_BYTES = 20,
    MAX_COMMENT_BYTES = 0xFFFF,
    EXTRA_ZIP64 = 1,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    MAX_DEFLATE_RATIO = 1032,
};

static uint16_t little_u2(const uint8_t *p) { return (uint16_t)(p[1] << 8 | p[0]); }
static uint32_t little_u4(const uint8_t *p) { return (uint32_t)little_u2(p + 2) << 16 | little_u2(p); }
static uint64_t little_u8(const uint8_t *p) { return (uint64_t)little_u4(p + 4) << 32 | little_u4(p); }

static int compare_entries(const void *left, const void *right) {
    return bytes_compare(((const JarEntry *)left)->name, ((const JarEntry *)right)->name);
}

static void index_directory(Jar *jar, const uint8_t *p, const uint8_t *end) {
    while (end - p >= CENTRAL_BYTES && little_u4(p) == CENTRAL_SIGNATURE) {
        ptrdiff_t length = CENTRAL_BYTES + little_u2(p + 28) + little_u2(p + 30) + little_u2(p + 32);
        if (length > end - p) break;
        VEC_PUSH(jar->entries, (JarEntry){{p + CENTRAL_BYTES, little_u2(p + 28)}, p});
        p += length;
    }
    if (jar->entries.count) qsort(jar->entries.items, jar->entries.count, sizeof(JarEntry), compare_entries);
}

/* The directory is found from its end, since its recorded offset leaves out whatever was put before the archive. */
static void read_end_record(Jar *jar, const uint8_t *bytes, size_t at) {
    uint64_t size = little_u4(bytes + at + 12), offset = little_u4(bytes + at + 16);
    if (at >= LOCATOR64_BYTES + END64_BYTES && little_u4(bytes + at - LOCATOR64_BYTES) == LOCATOR64_SIGNATURE &&
        little_u4(bytes + at - LOCATOR64_BYTES - END64_BYTES) == END64_SIGNATURE) {
        at -= LOCATOR64_BYTES + END64_BYTES;
        size = little_u8(bytes + at + 40);
        offset = little_u8(bytes + at + 48);
    }
    if (size > at || offset > at - size) return;
    jar->start = bytes + (at - size - offset);
    index_directory(jar, bytes + (at - size), bytes + at);
}

Jar jar_open(const uint8_t *bytes, size_t length) {
    Jar jar = {.start = bytes, .end = bytes + length};
    for (size_t back = END_BYTES; back <= MIN(length, END_BYTES + MAX_COMMENT_BYTES) && !jar.entries.count; back++)
        if (little_u4(bytes + length - back) == END_SIGNATURE) read_end_record(&jar, bytes, length - back);
    return jar;
}

void jar_close(Jar *jar) { VEC_FREE(jar->entries); }

const JarEntry *jar_find(const Jar *jar, const char *name) {
    if (!jar->entries.count) return NULL;
    JarEntry key = {.name = bytes_of_text(name)};
    return bsearch(&key, jar->entries.items, jar->entries.count, sizeof key, compare_entries);
}

/* In the order of the zip64 field. */
enum { SIZE, PACKED_SIZE, OFFSET, MEASURE_COUNT };

static void widen_measures(const JarEntry *entry, uint64_t measures[MEASURE_COUNT]) {
    const uint8_t *p = entry->name.data + entry->name.length, *end = p + little_u2(entry->header + 30);
    for (; end - p >= 4 && little_u2(p + 2) <= end - p - 4; p += 4 + little_u2(p + 2)) {
        if (little_u2(p) != EXTRA_ZIP64) continue;
        for (size_t i = 0, used = 0; i < MEASURE_COUNT && used + 8 <= little_u2(p + 2); i++) {
            if (measures[i] != UINT32_MAX) continue;
            measures[i] = little_u8(p + 4 + used);
            used += 8;
        }
    }
}

/* Lest a lack of memory be taken for a damaged entry. */
static void *allocate_for_zlib(void *unused, unsigned count, unsigned size) {
    return checked_realloc(NULL, (size_t)count * size);
}

static bool unpack(uint16_t method, Bytes packed, uint8_t *out, uint32_t size) {
    if (method == METHOD_STORED && packed.length == size) return memcpy(out, packed.data, size) != NULL;
    z_stream stream = {.next_in = packed.data, .avail_in = packed.length, .next_out = out, .avail_out = size};
    stream.zalloc = allocate_for_zlib;
    if (method != METHOD_DEFLATED || inflateInit2(&stream, -MAX_WBITS) != Z_OK) return false;
    bool complete = inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return complete;
}

Bytes jar_read(const Jar *jar, const JarEntry *entry) {
    const uint8_t *header = entry->header;
    uint64_t measures[] = {little_u4(header + 24), little_u4(header + 20), little_u4(header + 42)};
    widen_measures(entry, measures);
    uint64_t size = measures[SIZE], packed_size = measures[PACKED_SIZE], room = jar->end - jar->start;
    if (measures[OFFSET] > room || room - measures[OFFSET] < LOCAL_BYTES) return (Bytes){0};
    const uint8_t *local = jar->start + measures[OFFSET];
    uint64_t data = measures[OFFSET] + LOCAL_BYTES + little_u2(local + 26) + little_u2(local + 28);
    if (little_u4(local) != LOCAL_SIGNATURE || data > room || packed_size > MIN(room - data, INT32_MAX) ||
        size > MIN(packed_size * MAX_DEFLATE_RATIO, INT32_MAX))
        return (Bytes){0};
    uint8_t *content = checked_realloc(NULL, size + 1);
    if (unpack(little_u2(header + 10), (Bytes){jar->start + data, packed_size}, content, size))
        return (Bytes){content, size};
    free(content);
    return (Bytes){0};
}
