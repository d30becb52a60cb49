#include "harness/support/place.h"

#include "harness/support/disk.h"
#include "harness/support/status.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Pool lasting;
static const char *temporary;

const char *place_installed(Pool *pool, const char *relative) {
    const char *executable = disk_resolve(pool, "/proc/self/exe");
    if (!executable) exit(status_report(STATUS_BROKEN, "cannot find this executable in /proc: %s", strerror(errno)));
    return disk_join(pool, disk_folder_of(pool, disk_folder_of(pool, executable)), relative);
}

const char *place_library(Pool *pool, const char *name) {
    const char *path = place_installed(pool, disk_join(pool, "lib/spillway", name));
    if (!disk_exists(path))
        status_report(STATUS_BROKEN, "%s is missing; build or install Spillway again", path);
    else if (strpbrk(path, ":=")) /* they end a class path's entry, and an agent's path */
        status_report(STATUS_BROKEN, "a JVM cannot load %s\nhelp: move Spillway to a path without `:` or `=`", path);
    else
        return path;
    return NULL;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void remove_temporary(void) { disk_remove_tree(temporary); }

static void create_temporary(void) {
    const char *parent = disk_absolute(&lasting, variable("TMPDIR") ? variable("TMPDIR") : "/tmp");
    temporary = disk_make_unique_folder(&lasting, disk_join(&lasting, parent, "spillway-"));
    if (!temporary) exit(status_report(STATUS_BROKEN, "cannot create a folder in %s: %s", parent, strerror(errno)));
    atexit(remove_temporary);
}

const char *place_temporary(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_temporary);
    return temporary;
}

static const char *cache_root(Pool *pool) {
    if (variable("SPILLWAY_CACHE")) return disk_absolute(pool, variable("SPILLWAY_CACHE"));
    if (variable("XDG_CACHE_HOME")) return disk_absolute(pool, disk_join(pool, variable("XDG_CACHE_HOME"), "spillway"));
    return variable("HOME") ? disk_absolute(pool, disk_join(pool, variable("HOME"), ".cache/spillway"))
                            : place_temporary();
}

const char *place_cache(Pool *pool, const char *name) {
    const char *folder = disk_join(pool, cache_root(pool), name);
    struct stat status;
    if (!disk_make_folders(pool, folder) || access(folder, W_OK) != 0 || stat(folder, &status) != 0)
        return place_spare_cache(pool, folder, strerror(errno));
    /* Whoever can write an entry chooses the code that runs. */
    return status.st_uid == geteuid() ? folder : place_spare_cache(pool, folder, "it belongs to another user");
}

const char *place_spare_cache(Pool *pool, const char *folder, const char *cause) {
    static bool warned;
    if (!warned)
        status_report(STATUS_OK, "cannot write the cache in %s (%s), so nothing is kept; set SPILLWAY_CACHE to move it",
                      folder, cause);
    warned = true;
    folder = disk_join(pool, place_temporary(), disk_name_of(folder));
    disk_make_folders(pool, folder);
    return folder;
}
