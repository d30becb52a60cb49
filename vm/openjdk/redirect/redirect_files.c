/* redirect_files.c: locking and mapping files, and listing folders. Under a seed a folder's entries come sorted. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/base/map.h"
#include "vm/core/options.h"
#include "vm/isolation/private_files.h"
#include "vm/isolation/snapshot.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/scheduler.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { LOCK_RETRY_MILLIS = 5 };

typedef struct {
    VEC(struct dirent) entries;
    size_t next;
} Listing;

static Map listings; /* by DIR */

static int parking_fcntl(int descriptor, int command, void *argument) {
    Thread *t = command == F_SETLKW ? redirect_caller() : NULL;
    if (!t) return fcntl(descriptor, command, argument);
    while (fcntl(descriptor, F_SETLK, argument) != 0)
        if ((errno != EAGAIN && errno != EACCES) || !descriptors_pause(t, LOCK_RETRY_MILLIS * NANOS_PER_MILLI))
            return -1;
    return 0;
}

/* A mapping outlives its descriptor, and even its file's name. */
static void *noting_mmap(void *address, size_t bytes, int protection, int flags, int descriptor, off_t offset) {
    if (flags & MAP_SHARED && protection & PROT_WRITE) snapshot_entangle();
    return mmap(address, bytes, protection, flags, descriptor, offset);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct dirent *)a)->d_name, ((const struct dirent *)b)->d_name);
}

static void list_private_copy(const char *name, bool exists, void *context) {
    Listing *listing = context;
    for (size_t i = listing->entries.count; i-- > 0;)
        if (strcmp(listing->entries.items[i].d_name, name) == 0) listing->entries.items[i] = VEC_POP(listing->entries);
    struct dirent entry = {0};
    snprintf(entry.d_name, sizeof entry.d_name, "%s", name);
    if (exists) VEC_PUSH(listing->entries, entry);
}

static Listing *list_sorted(DIR *folder) {
    Listing *listing = checked_calloc(1, sizeof *listing);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        VEC_PUSH(listing->entries, (struct dirent){0});
        memcpy(&listing->entries.items[listing->entries.count - 1], entry, MIN(entry->d_reclen, sizeof *entry));
    }
    private_files_list(dirfd(folder), list_private_copy, listing);
    if (listing->entries.count) qsort(listing->entries.items, listing->entries.count, sizeof(struct dirent), by_name);
    map_put(&listings, MAP_KEY(folder), listing);
    return listing;
}

static struct dirent *sorting_readdir(DIR *folder) {
    if (!options.deterministic || !scheduler_owns_os_thread()) return readdir(folder);
    Listing *listing = map_get(&listings, MAP_KEY(folder));
    if (!listing) listing = list_sorted(folder);
    return listing->next < listing->entries.count ? &listing->entries.items[listing->next++] : NULL;
}

static int sorting_closedir(DIR *folder) {
    Listing *listing = scheduler_owns_os_thread() ? map_get(&listings, MAP_KEY(folder)) : NULL;
    if (listing) {
        map_remove(&listings, MAP_KEY(folder));
        VEC_FREE(listing->entries);
        free(listing);
    }
    return closedir(folder);
}

/* The debugger's agent loads its transport itself. */
static void *redirecting_dlopen(const char *path, int flags) {
    void *handle = dlopen(path, flags);
    if (handle && path) redirect_loaded_objects();
    return handle;
}

const Redirect redirect_files[] = {
    {"fcntl", parking_fcntl, false},      {"fcntl64", parking_fcntl, false},
    {"mmap64", noting_mmap, true},        {"readdir", sorting_readdir, true},
    {"readdir64", sorting_readdir, true}, {"closedir", sorting_closedir, true},
    {"dlopen", redirecting_dlopen, true}, {0},
};
