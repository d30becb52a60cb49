/* scratch.c: see scratch.h. */
#include "faults/sweep/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/checked.h"
#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/ledger.h"

enum { OPEN_FOLDERS = 16 };

static char *working, *copies;

bool scratch_confine(void) {
    working = getcwd(NULL, 0);
    if (!working) return false;
    copies = checked_format("%s-copies", working);
    return mkdir(copies, 0700) == 0 && extensions.confine(jvmti, working, copies) == JVMTI_ERROR_NONE;
}

/* This runs several times for each point, and opendir would touch many pages that a fork has just made costly. */
static bool is_empty(const char *path) {
    enum { DOT_ENTRIES_BYTES = 2 * 24 };
    char entries[DOT_ENTRIES_BYTES + 2 * sizeof(struct dirent64)];
    int folder = open(path, O_RDONLY | O_DIRECTORY);
    ssize_t bytes = getdents64(folder, entries, sizeof entries);
    close(folder);
    return bytes >= 0 && bytes <= DOT_ENTRIES_BYTES;
}

bool scratch_is_clean(void) { return is_empty(working) && is_empty(copies); }

static int unlock_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    if (type == FTW_D || type == FTW_DNR) chmod(path, 0700);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    if (walk->level > 0) remove(path);
    return 0;
}

static void empty(const char *folder) {
    if (is_empty(folder)) return;
    nftw(folder, unlock_entry, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT | FTW_DEPTH);
    if (!is_empty(folder)) ledger_give_up("the workload's scratch folder %s cannot be emptied", folder);
}

void scratch_clean(void) {
    empty(working);
    empty(copies);
}
