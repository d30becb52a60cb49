#include "vm/isolation/private_files.h"

#include "vm/base/vec.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static char *scratch_folder, *copies_folder;
static VEC(char *) replaced;

void private_files_begin(const char *scratch, const char *copies) {
    scratch_folder = checked_strdup(scratch);
    copies_folder = checked_strdup(copies);
}

bool private_files_are_on(void) { return scratch_folder != NULL; }

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static bool is_private(const char *path) { return is_within(path, scratch_folder) || is_within(path, copies_folder); }

static bool is_replaced(const char *path) {
    FOR_EACH (root, replaced)
        if (is_within(path, *root)) return true;
    return false;
}

static bool path_of_descriptor(int descriptor, char path[PATH_MAX]) {
    if (descriptor == AT_FDCWD) return getcwd(path, PATH_MAX) != NULL;
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[MAX(length, 0)] = '\0';
    return path[0] == '/';
}

/* With no empty, "." or ".." part. The root is the empty text. */
static bool make_absolute(int folder, const char *path, char absolute[PATH_MAX]) {
    absolute[0] = '\0';
    if (path[0] != '/' && !path_of_descriptor(folder, absolute)) return false;
    size_t end = strcmp(absolute, "/") == 0 ? 0 : strlen(absolute);
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            while (end && absolute[--end] != '/') continue;
        } else if (length != 1 || path[0] != '.') {
            if (end + 1 + length >= PATH_MAX) return false;
            end += sprintf(absolute + end, "/%.*s", (int)length, path);
        }
    }
    absolute[end] = '\0';
    return true;
}

static void make_parents(char *copy) {
    for (char *slash = copy + strlen(copies_folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(copy, 0700);
        *slash = '/';
    }
}

static bool copy_file(const char *original, const char *copy, const struct stat *status) {
    int from = open(original, O_RDONLY), to = open(copy, O_WRONLY | O_CREAT | O_TRUNC, status->st_mode & 0777);
    ssize_t bytes;
    while ((bytes = sendfile(to, from, NULL, GIB)) > 0) continue;
    futimens(to, (struct timespec[]){status->st_atim, status->st_mtim});
    close(from);
    close(to);
    return bytes == 0;
}

static bool parent_exists(const char *path) {
    AUTO_FREE char *parent = checked_format("%.*s/.", (int)(strrchr(path, '/') - path), path);
    return access(parent, F_OK) == 0;
}

/* Gives the copy, or the path itself if the call will change no file. */
static const char *replace(const char *path, const char *absolute, PathUse use, char *copy) {
    struct stat status;
    bool exists = stat(absolute, &status) == 0;
    bool is_stream = exists && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)) && is_within(absolute, "/dev");
    if (is_stream || (exists && use == PATH_CREATE)) return path;
    if (exists ? S_ISDIR(status.st_mode) : !parent_exists(absolute)) return "";
    make_parents(copy);
    if (exists && (!S_ISREG(status.st_mode) || !copy_file(absolute, copy, &status))) return "";
    VEC_PUSH(replaced, checked_strdup(absolute));
    return copy;
}

const char *private_files_path(int folder, const char *path, PathUse use, char buffer[PATH_MAX]) {
    if (likely(!private_files_are_on()) || !path[0] || (use == PATH_LOOK && !replaced.count)) return path;
    char absolute[PATH_MAX];
    if (!make_absolute(folder, path, absolute) || !absolute[0]) return use == PATH_CHANGE ? "" : path;
    if (is_private(absolute)) return path;
    if (snprintf(buffer, PATH_MAX, "%s%s", copies_folder, absolute) >= PATH_MAX) return "";
    if (is_replaced(absolute)) return buffer;
    return use == PATH_LOOK ? path : replace(path, absolute, use, buffer);
}

bool private_files_own(int descriptor) {
    char path[PATH_MAX];
    return !private_files_are_on() || (path_of_descriptor(descriptor, path) && is_private(path));
}

void private_files_unmask(char *path) {
    if (!private_files_are_on() || !is_within(path, copies_folder)) return;
    const char *rest = path + strlen(copies_folder);
    memmove(path, rest, strlen(rest) + 1);
}

void private_files_list(int folder, void (*visit)(const char *name, bool exists, void *context), void *context) {
    char path[PATH_MAX];
    if (!replaced.count || !make_absolute(folder, ".", path)) return;
    FOR_EACH (root, replaced) {
        if (!is_within(*root, path) || strrchr(*root, '/') != *root + strlen(path)) continue;
        AUTO_FREE char *copy = checked_format("%s%s", copies_folder, *root);
        visit(strrchr(*root, '/') + 1, access(copy, F_OK) == 0, context);
    }
}
