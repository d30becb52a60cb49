#include "vm/loader/class_path.h"

#include "vm/core/options.h"
#include "vm/loader/jar.h"
#include "vm/loader/module.h"

#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* By the address of the path in `options`. A jar is opened when it is first searched, and stays mapped. */
static Map jars;

/* NULL unless it is a regular file. */
static const uint8_t *map_file(const char *path, size_t *length) {
    static const uint8_t empty[1];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return NULL;
    struct stat status;
    const void *bytes = MAP_FAILED;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        *length = status.st_size;
        bytes = *length ? mmap(NULL, *length, PROT_READ, MAP_PRIVATE, descriptor, 0) : empty;
        if (bytes == MAP_FAILED) fatal_if_out_of_memory(path, *length);
    }
    close(descriptor);
    return bytes == MAP_FAILED ? NULL : bytes;
}

static const Jar *jar_at(const char *path) {
    Jar *jar = map_get(&jars, MAP_KEY(path));
    size_t length;
    const uint8_t *bytes = jar ? NULL : map_file(path, &length);
    if (!bytes) return jar;
    jar = checked_calloc(1, sizeof *jar);
    *jar = jar_open(bytes, length);
    map_put(&jars, MAP_KEY(path), jar);
    return jar;
}

static Bytes read_file(const char *path) {
    size_t length;
    const uint8_t *mapped = map_file(path, &length);
    if (!mapped) return (Bytes){0};
    Bytes bytes = {0};
    if (length <= INT32_MAX) bytes = (Bytes){memcpy(checked_realloc(NULL, length + 1), mapped, length), length};
    if (length) munmap((void *)mapped, length);
    return bytes;
}

static Bytes read_class(const char *path, const Symbol *class_name) {
    AUTO_FREE char *file_name = checked_format("%s.class", class_name->text);
    const Jar *jar = jar_at(path);
    if (!jar) {
        AUTO_FREE char *file_path = checked_format("%s/%s", path, file_name);
        return read_file(file_path);
    }
    const JarEntry *entry = jar_find(jar, file_name);
    return entry ? jar_read(jar, entry) : (Bytes){0};
}

Bytes class_path_read_patch(const Symbol *module, const Symbol *class_name, const char **source) {
    FOR_EACH (patch, options.module_patches) {
        Bytes bytes = strcmp(patch->key, module->text) == 0 ? read_class(patch->value, class_name) : (Bytes){0};
        if (!bytes.data) continue;
        package_of_class_name(boot_loader, class_name, true); /* in java.base, if that is not yet defined */
        *source = patch->value;
        return bytes;
    }
    return (Bytes){0};
}

Bytes class_path_read_appended(const Symbol *class_name, const char **source) {
    FOR_EACH (path, options.boot_class_path) {
        Bytes bytes = read_class(*path, class_name);
        if (!bytes.data) continue;
        Package *package = package_of_class_name(boot_loader, class_name, false);
        if (!package->source) package->source = *path;
        *source = *path;
        return bytes;
    }
    return (Bytes){0};
}

static bool names_class(const void *name, size_t length) {
    const size_t suffix = strlen(".class");
    return length > suffix && memcmp((const char *)name + length - suffix, ".class", suffix) == 0;
}

static void visit_and_free(Bytes bytes, void (*visit)(Bytes, void *), void *context) {
    if (bytes.data) visit(bytes, context);
    free((void *)bytes.data);
}

static int by_name(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

void class_path_visit(const char *path, void (*visit)(Bytes, void *), void *context) {
    size_t length;
    const uint8_t *archive = map_file(path, &length);
    if (archive) {
        Jar jar = jar_open(archive, length);
        FOR_EACH (entry, jar.entries)
            if (names_class(entry->name.data, entry->name.length))
                visit_and_free(jar_read(&jar, entry), visit, context);
        jar_close(&jar);
        if (length) munmap((void *)archive, length);
        return;
    }
    FTS *tree = fts_open((char *const[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    for (const FTSENT *file; tree && (file = fts_read(tree));)
        if (file->fts_info == FTS_F && names_class(file->fts_name, file->fts_namelen))
            visit_and_free(read_file(file->fts_path), visit, context);
    if (tree) fts_close(tree);
}
