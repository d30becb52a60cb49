/* redirect_paths.c: each call with which the class library names a file, so that private_files.h can put a copy in the
 * file's place. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/core/options.h"
#include "vm/isolation/private_files.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/offload.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>

#define AT(folder, path, use) private_files_path(folder, path, use, __builtin_alloca(PATH_MAX))
#define LOOK(path) AT(AT_FDCWD, path, PATH_LOOK)
#define CREATE(path) AT(AT_FDCWD, path, PATH_CREATE)
#define CHANGE(path) AT(AT_FDCWD, path, PATH_CHANGE)

enum { DEV_NULL = 3, DEV_ZERO = 5, DEV_RANDOM = 8, DEV_URANDOM = 9 };

static bool is_memory_device(const struct stat *status, unsigned number) {
    return S_ISCHR(status->st_mode) && status->st_rdev == makedev(1, number);
}

static bool is_random_device(const struct stat *status) {
    return is_memory_device(status, DEV_RANDOM) || is_memory_device(status, DEV_URANDOM);
}

static bool is_always_ready(const struct stat *status) {
    return S_ISREG(status->st_mode) || is_memory_device(status, DEV_NULL) || is_memory_device(status, DEV_ZERO);
}

/* Opening a FIFO waits for its other end, and under a seed a random device reads from the seed. */
static int private_openat(int folder, const char *given_path, int flags, mode_t mode) {
    const char *path = AT(folder, given_path, flags & (O_ACCMODE | O_CREAT | O_TRUNC) ? PATH_CHANGE : PATH_LOOK);
    Thread *t = redirect_caller();
    if (!t) return openat(folder, path, flags, mode);
    struct stat status;
    if (fstatat(folder, path, &status, 0) != 0) status.st_mode = S_IFREG; /* if it is created */
    if (S_ISFIFO(status.st_mode) && !(flags & O_NONBLOCK))
        return (int)OFFLOAD(t, openat, folder, (intptr_t)path, flags, mode);
    int descriptor = openat(folder, path, flags, mode);
    if (is_always_ready(&status)) descriptors_set_kind(descriptor, DESCRIPTOR_FILE);
    if (options.deterministic && is_random_device(&status)) descriptors_set_kind(descriptor, DESCRIPTOR_ENTROPY);
    return descriptor;
}

static int private_open(const char *path, int flags, mode_t mode) {
    return private_openat(AT_FDCWD, path, flags, mode);
}
static DIR *private_opendir(const char *path) { return opendir(LOOK(path)); }
static int private_access(const char *path, int mode) { return access(LOOK(path), mode); }
static int private_stat(const char *path, struct stat *status) { return stat(LOOK(path), status); }
static int private_lstat(const char *path, struct stat *status) { return lstat(LOOK(path), status); }
static int private_statvfs(const char *path, struct statvfs *status) { return statvfs(LOOK(path), status); }
static ssize_t private_readlink(const char *path, char *to, size_t bytes) { return readlink(LOOK(path), to, bytes); }
static int private_mkdir(const char *path, mode_t mode) { return mkdir(CREATE(path), mode); }
static int private_mknod(const char *path, mode_t mode, dev_t device) { return mknod(CREATE(path), mode, device); }
static int private_symlink(const char *target, const char *path) { return symlink(target, CREATE(path)); }
static int private_link(const char *target, const char *path) { return link(CHANGE(target), CREATE(path)); }
static int private_rename(const char *from, const char *to) { return rename(CHANGE(from), CHANGE(to)); }
static int private_remove(const char *path) { return remove(CHANGE(path)); }
static int private_unlink(const char *path) { return unlink(CHANGE(path)); }
static int private_rmdir(const char *path) { return rmdir(CHANGE(path)); }
static int private_chmod(const char *path, mode_t mode) { return chmod(CHANGE(path), mode); }
static int private_chown(const char *path, uid_t user, gid_t group) { return chown(CHANGE(path), user, group); }
static int private_lchown(const char *path, uid_t user, gid_t group) { return lchown(CHANGE(path), user, group); }
static int private_utimes(const char *path, const struct timeval times[2]) { return utimes(CHANGE(path), times); }
static int private_lutimes(const char *path, const struct timeval times[2]) { return lutimes(CHANGE(path), times); }

static char *private_realpath(const char *path, char *resolved) {
    char *result = realpath(LOOK(path), resolved);
    if (result) private_files_unmask(result);
    return result;
}

static int private_fstatat(int folder, const char *path, struct stat *status, int flags) {
    return fstatat(folder, AT(folder, path, PATH_LOOK), status, flags);
}

static int private_statx(int folder, const char *path, int flags, unsigned mask, struct statx *status) {
    return statx(folder, AT(folder, path, PATH_LOOK), flags, mask, status);
}

static int private_unlinkat(int folder, const char *path, int flags) {
    return unlinkat(folder, AT(folder, path, PATH_CHANGE), flags);
}

static int private_renameat(int from_folder, const char *from, int to_folder, const char *to) {
    return renameat(from_folder, AT(from_folder, from, PATH_CHANGE), to_folder, AT(to_folder, to, PATH_CHANGE));
}

/* These change a file through a descriptor that may have been opened only for reading. */
#define IF_OWN(descriptor, call) (private_files_own(descriptor) ? (call) : (errno = EROFS, -1))

static int private_fchmod(int file, mode_t mode) { return IF_OWN(file, fchmod(file, mode)); }
static int private_fchown(int file, uid_t user, gid_t group) { return IF_OWN(file, fchown(file, user, group)); }
static int private_futimens(int file, const struct timespec times[2]) { return IF_OWN(file, futimens(file, times)); }
static int private_fremovexattr(int file, const char *name) { return IF_OWN(file, fremovexattr(file, name)); }

static int private_futimesat(int file, const char *none, const struct timeval times[2]) {
    return IF_OWN(file, futimesat(file, none, times));
}

static int private_fsetxattr(int file, const char *name, const void *value, size_t bytes, int flags) {
    return IF_OWN(file, fsetxattr(file, name, value, bytes, flags));
}

/* libnio looks the newer calls up by name. */
static void *private_dlsym(void *handle, const char *name) {
    for (const Redirect *row = redirect_paths; handle == RTLD_DEFAULT && row->name; row++)
        if (strcmp(row->name, name) == 0) return row->function;
    return dlsym(handle, name);
}

#define ROW(name) \
    { #name, private_##name, true }
#define ALIAS(alias, name) \
    { #alias, private_##name, true }

const Redirect redirect_paths[] = {
    ROW(open),
    ALIAS(open64, open),
    ALIAS(__open_2, open),
    ROW(openat),
    ALIAS(openat64, openat),
    ROW(opendir),
    ROW(access),
    ROW(stat),
    ALIAS(stat64, stat),
    ROW(lstat),
    ALIAS(lstat64, lstat),
    ALIAS(statvfs64, statvfs),
    ROW(fstatat),
    ALIAS(fstatat64, fstatat),
    ROW(statx),
    ROW(readlink),
    ROW(realpath),
    ALIAS(__realpath_chk, realpath),
    ROW(mkdir),
    ROW(mknod),
    ROW(symlink),
    ROW(link),
    ROW(rename),
    ROW(renameat),
    ROW(remove),
    ROW(unlink),
    ROW(unlinkat),
    ROW(rmdir),
    ROW(chmod),
    ROW(chown),
    ROW(lchown),
    ROW(utimes),
    ROW(lutimes),
    ROW(fchmod),
    ROW(fchown),
    ROW(futimens),
    ROW(futimesat),
    ROW(fsetxattr),
    ROW(fremovexattr),
    ROW(dlsym),
    {0},
};
