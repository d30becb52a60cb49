#include "harness/compile/cache.h"

#include "harness/support/digest.h"
#include "harness/support/disk.h"
#include "harness/support/str.h"
#include "reports/artifact.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SEAL ".seal" /* hidden, so that disk_list_tree leaves it out */

/* NULL if the folder cannot be read. */
static const char *compute_seal(Pool *pool, const char *folder) {
    TextList files = {0};
    if (!disk_list_tree(pool, folder, &files)) return NULL;
    Digest digest = digest_begin();
    digest_add_text(&digest, disk_name_of(folder));
    FOR_EACH (file, files) {
        Bytes content;
        content.data = artifact_read(pool, *file, &content.length);
        if (!content.data) return NULL;
        digest_add_text(&digest, *file + strlen(folder));
        digest_add(&digest, content.data, content.length);
    }
    return digest_hex(pool, digest, DIGEST_DIGITS);
}

enum { KEPT_SECONDS = 30 * 24 * 3600 };

void cache_prune(const char *cache) {
    Pool pool = {0};
    TextList entries = {0};
    disk_list(&pool, cache, &entries);
    FOR_EACH (entry, entries) {
        struct stat folder;
        const char *name = disk_name_of(*entry);
        bool ours = strspn(name, "0123456789abcdef") == DIGEST_DIGITS || str_starts(name, CACHE_STAGING_PREFIX);
        if (ours && stat(*entry, &folder) == 0 && folder.st_mtime < time(NULL) - KEPT_SECONDS) disk_remove_tree(*entry);
    }
    pool_free(&pool);
}

bool cache_is_sound(const char *entry) {
    utimensat(AT_FDCWD, entry, NULL, 0); /* C3 */
    Pool pool = {0};
    bool sound =
        str_equal(artifact_read(&pool, disk_join(&pool, entry, SEAL), &(size_t){0}), compute_seal(&pool, entry));
    pool_free(&pool);
    return sound;
}

/* The lock keeps two runs that both found the entry damaged from removing each other's repair (C2). */
static bool replace(Pool *pool, const char *staged, const char *entry) {
    int lock = open(disk_folder_of(pool, entry), O_RDONLY | O_CLOEXEC);
    if (lock < 0) return false;
    flock(lock, LOCK_EX);
    bool placed = cache_is_sound(entry);
    if (!placed) {
        disk_remove_tree(entry);
        placed = rename(staged, entry) == 0;
    }
    close(lock);
    return placed;
}

bool cache_publish(const char *staged, const char *entry) {
    Pool pool = {0};
    const char *seal = compute_seal(&pool, staged);
    bool published = seal && disk_write_text(disk_join(&pool, staged, SEAL), seal) && replace(&pool, staged, entry);
    pool_free(&pool);
    return published;
}
