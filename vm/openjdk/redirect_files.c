/* redirect_files.c: opening, locking and listing files. Under a seed the random devices and the order of a folder's
 * entries are fixed too. */
#include "vm/openjdk/redirect.h"

#include "vm/base/map.h"
#include "vm/core/options.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/offload.h"
#include "vm/threads/scheduler.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

enum { LOCK_RETRY_MILLIS = 5 };

typedef struct {
    VEC(struct dirent) entries;
    size_t next;
} Listing;

static Map listings; /* by DIR */

static bool is_random_device(const struct stat *status) {
    return S_ISCHR(status->st_mode) && (status->st_rdev == makedev(1, 8) || status->st_rdev == makedev(1, 9));
}

static int parking_open(const char *path, int flags, mode_t mode) {
    Thread *t = redirect_caller();
    struct stat status;
    if (!t || stat(path, &status) != 0) return open(path, flags, mode);
    if (S_ISFIFO(status.st_mode) && !(flags & O_NONBLOCK)) return (int)OFFLOAD(t, open, (intptr_t)path, flags, mode);
    int descriptor = open(path, flags, mode);
    if (options.deterministic && is_random_device(&status)) descriptors_set_kind(descriptor, DESCRIPTOR_ENTROPY);
    return descriptor;
}

static int parking_fcntl(int descriptor, int command, void *argument) {
    Thread *t = command == F_SETLKW ? redirect_caller() : NULL;
    if (!t) return fcntl(descriptor, command, argument);
    while (fcntl(descriptor, F_SETLK, argument) != 0)
        if ((errno != EAGAIN && errno != EACCES) || !descriptors_pause(t, LOCK_RETRY_MILLIS * NANOS_PER_MILLI))
            return -1;
    return 0;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct dirent *)a)->d_name, ((const struct dirent *)b)->d_name);
}

static Listing *list_sorted(DIR *folder) {
    Listing *listing = checked_calloc(1, sizeof *listing);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        VEC_PUSH(listing->entries, (struct dirent){0});
        memcpy(&listing->entries.items[listing->entries.count - 1], entry, MIN(entry->d_reclen, sizeof *entry));
    }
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
    {"open", parking_open, true},         {"open64", parking_open, true},       {"fcntl", parking_fcntl, false},
    {"fcntl64", parking_fcntl, false},    {"readdir", sorting_readdir, true},   {"readdir64", sorting_readdir, true},
    {"closedir", sorting_closedir, true}, {"dlopen", redirecting_dlopen, true}, {0},
};
