#include "vm/loader/jimage.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    uint32_t magic, version, flags, resource_count, table_length, locations_bytes, strings_bytes;
} Header;

enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_BYTES, BYTES, ATTRIBUTE_COUNT };
enum { HASH_MULTIPLIER = 0x01000193, VERSION_1_0 = 0x10000 };
static const uint32_t MAGIC = 0xCAFEDADA;

static struct {
    const Header *header;
    size_t bytes;
    const int32_t *redirects;
    const uint32_t *offsets;
    const uint8_t *locations, *resources;
    const char *strings;
} image;

bool jimage_open(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    struct stat status;
    bool sized = fstat(file, &status) == 0 && (size_t)status.st_size >= sizeof(Header);
    const Header *header = sized ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (sized && header == MAP_FAILED) fatal_if_out_of_memory(path, status.st_size);
    close(file);
    if (header == MAP_FAILED || header->magic != MAGIC || header->version != VERSION_1_0) return false;
    image.header = header;
    image.bytes = status.st_size;
    image.redirects = (const int32_t *)(header + 1);
    image.offsets = (const uint32_t *)image.redirects + header->table_length;
    image.locations = (const uint8_t *)(image.offsets + header->table_length);
    image.strings = (const char *)image.locations + header->locations_bytes;
    image.resources = (const uint8_t *)image.strings + header->strings_bytes;
    return true;
}

void jimage_release_pages(void) { madvise((void *)image.header, image.bytes, MADV_DONTNEED); }

const uint8_t *jimage_mapping(size_t *bytes) {
    *bytes = image.bytes;
    return (const uint8_t *)image.header;
}

static uint32_t table_index(const Symbol *module, const Symbol *class_name, uint32_t hash) {
    const char *const parts[] = {"/", module->text, "/", class_name->text, ".class"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *p = parts[i]; *p; p++) hash = hash * HASH_MULTIPLIER ^ (uint8_t)*p;
    return (hash & INT32_MAX) % image.header->table_length;
}

static void read_location(uint32_t index, uint64_t attributes[ATTRIBUTE_COUNT]) {
    const uint8_t *p = image.locations + image.offsets[index];
    for (uint8_t lead; (lead = *p++) >> 3 != END;)
        for (int i = 0; i <= (lead & 7); i++) attributes[lead >> 3] = attributes[lead >> 3] << 8 | *p++;
}

/* The hash is perfect only for names that are in the image. */
static bool location_matches(const uint64_t *attributes, const Symbol *module, const Symbol *class_name) {
    const char *parent = image.strings + attributes[PARENT];
    size_t parent_length = strlen(parent);
    const char *name = class_name->text;
    if (parent_length && (strncmp(name, parent, parent_length) != 0 || name[parent_length++] != '/')) return false;
    return strcmp(image.strings + attributes[BASE], name + parent_length) == 0 &&
           strcmp(image.strings + attributes[MODULE], module->text) == 0 &&
           strcmp(image.strings + attributes[EXTENSION], "class") == 0;
}

Bytes jimage_find_class(const Symbol *module, const Symbol *class_name) {
    int32_t redirect = image.redirects[table_index(module, class_name, HASH_MULTIPLIER)];
    if (!redirect) return (Bytes){0};
    uint64_t attributes[ATTRIBUTE_COUNT] = {0};
    read_location(redirect < 0 ? (uint32_t)(-1 - redirect) : table_index(module, class_name, redirect), attributes);
    if (!location_matches(attributes, module, class_name)) return (Bytes){0};
    if (attributes[COMPRESSED_BYTES]) fatal("lib/modules is compressed; use a JDK whose image is not");
    return (Bytes){image.resources + attributes[OFFSET], attributes[BYTES]};
}
