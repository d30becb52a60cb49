#include "harness/support/disk.h"

#include "harness/support/str.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static Bytes refuse(int cause) {
    errno = cause;
    return (Bytes){0};
}

/* The size is only a hint: pipes and /proc files have none. */
static Bytes read_all(Pool *pool, int fd, size_t size, size_t limit) {
    size_t capacity = size ? size + 1 : 1024;
    Bytes bytes = {pool_alloc(pool, capacity + 1), 0};
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(fd, bytes.data + bytes.length, capacity - bytes.length)));) {
        if (got < 0) return refuse(errno);
        bytes.length += got;
        if (bytes.length > limit) return refuse(EFBIG);
        if (bytes.length < capacity) continue;
        capacity = capacity > limit / 4 ? limit + 1 : 4 * capacity;
        bytes.data = memcpy(pool_alloc(pool, capacity + 1), bytes.data, bytes.length);
    }
    return bytes;
}

Bytes disk_read(Pool *pool, const char *path, size_t limit) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return refuse(errno);
    struct stat file;
    size_t size = fstat(fd, &file) == 0 ? file.st_size : 0;
    Bytes bytes = size > limit ? refuse(EFBIG) : read_all(pool, fd, size, limit);
    close(fd);
    return bytes;
}

bool disk_write(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "we");
    if (!file) return false;
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

bool disk_write_text(const char *path, const char *text) { return disk_write(path, text, strlen(text)); }

bool disk_move(const char *from, const char *to) {
    if (rename(from, to) == 0) return true;
    struct stat file;
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) return false;
    int copy = fstat(source, &file) == 0 ? open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode & 0777) : -1;
    ssize_t sent = -1;
    while (copy >= 0 && (sent = sendfile(copy, source, NULL, INT_MAX)) > 0) continue;
    close(source);
    return copy >= 0 && close(copy) == 0 && sent == 0;
}

bool disk_has_room(const char *folder) {
    enum { LEAST_ROOM_BYTES = 64 * 1024 };
    int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    int cause = fd < 0 ? errno : posix_fallocate(fd, 0, LEAST_ROOM_BYTES);
    if (fd >= 0) close(fd);
    errno = cause;
    return cause != ENOSPC && cause != EDQUOT && cause != EFBIG;
}

bool disk_exists(const char *path) { return access(path, F_OK) == 0; }

bool disk_is_folder(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static bool is_folder_itself(const char *path) {
    struct stat file;
    return lstat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

bool disk_is_executable(const char *path) { return access(path, X_OK) == 0 && !disk_is_folder(path); }

bool disk_make_folders(Pool *pool, const char *path) {
    if (disk_is_folder(path)) return true;
    const char *parent = disk_folder_of(pool, path);
    if (str_equal(parent, path) || !disk_make_folders(pool, parent)) return false;
    return mkdir(path, 0700) == 0 || (errno == EEXIST && disk_is_folder(path));
}

const char *disk_make_unique_folder(Pool *pool, const char *prefix) {
    return mkdtemp(pool_format(pool, "%sXXXXXX", prefix));
}

static bool is_dots(const char *name) { return str_index(name, WORDS(".", "..")) >= 0; }

static void remove_within(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) return;
    fchmodat(parent, name, 0700, 0); /* a program may have locked its own folder */
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    struct dirent64 entries[2];
    for (ssize_t bytes; (bytes = getdents64(folder, entries, sizeof entries)) > 0;)
        for (struct dirent64 *entry = entries; (char *)entry < (char *)entries + bytes;
             entry = (struct dirent64 *)((char *)entry + entry->d_reclen))
            if (!is_dots(entry->d_name)) remove_within(folder, entry->d_name);
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void disk_remove_tree(const char *path) { remove_within(AT_FDCWD, path); }

bool disk_list(Pool *pool, const char *folder, TextList *paths) {
    DIR *listing = opendir(folder);
    if (!pool_require_if_short(listing)) return false;
    TextList found = {0};
    for (struct dirent *entry; (entry = readdir(listing));)
        if (!is_dots(entry->d_name)) str_add(pool, &found, disk_join(pool, folder, entry->d_name));
    closedir(listing);
    str_sort(&found);
    str_add_all(pool, paths, found);
    return true;
}

bool disk_list_tree(Pool *pool, const char *folder, TextList *paths) {
    TextList children = {0};
    if (!disk_list(pool, folder, &children)) return false;
    FOR_EACH (child, children) {
        if (disk_name_of(*child)[0] == '.') continue;
        if (!disk_is_folder(*child))
            str_add(pool, paths, *child);
        else if (is_folder_itself(*child) && !disk_list_tree(pool, *child, paths))
            return false;
    }
    return true;
}

const char *disk_join(Pool *pool, const char *folder, const char *path) {
    if (path[0] == '/' || str_equal(folder, ".")) return pool_copy(pool, path);
    return pool_format(pool, "%s%s%s", folder, str_ends(folder, "/") ? "" : "/", path);
}

const char *disk_folder_of(Pool *pool, const char *path) { return dirname(pool_copy(pool, path)); }

const char *disk_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *disk_absolute(Pool *pool, const char *path) {
    char here[PATH_MAX];
    return disk_join(pool, getcwd(here, sizeof here) ? here : ".", path);
}

const char *disk_resolve(Pool *pool, const char *path) {
    char resolved[PATH_MAX];
    return pool_copy(pool, pool_require_if_short(realpath(path, resolved)));
}

TextList disk_find_on_path(Pool *pool, const char *name) {
    const char *path = getenv("PATH");
    TextList folders = str_split(pool, path ? path : "/usr/bin:/bin", ":"), found = {0};
    FOR_EACH (folder, folders) {
        const char *candidate = disk_absolute(pool, disk_join(pool, *folder, name));
        if (disk_is_executable(candidate)) str_add(pool, &found, candidate);
    }
    return found;
}
