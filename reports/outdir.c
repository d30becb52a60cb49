/* outdir.c: the output folder and its manifest.
 * Each line of the manifest is a digest, a space and a path. A claim is appended before its file exists, with "-"
 * for a digest, so that the files of a killed run are still known as ours. */
#include "reports/outdir.h"

#include "reports/artifact.h"
#include "reports/text.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define MANIFEST ".spillway-files"
#define PARTIAL ".spillway-partial"
#define UNSEALED "-"

struct OutDir {
    Pool pool;
    const char *path;
    int folder;    /* holds the lock */
    json_t *owned; /* a set of relative paths */
};

bool outdir_is_inside(const char *relative) {
    for (const char *at = relative; *at; at++)
        if ((unsigned char)*at < ' ') return false;
    for (const char *part = relative;;) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") == length) return false;
        if (!part[length]) return true;
        part += length + 1;
    }
}

const char *outdir_path(const OutDir *out) { return out->path; }

static char *full_path(OutDir *out, const char *relative) {
    return pool_format(&out->pool, "%s/%s", out->path, relative);
}

static bool exists(const OutDir *out, const char *relative) {
    struct stat status;
    return fstatat(out->folder, relative, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

static void own(OutDir *out, const char *relative) { json_object_set_new_nocheck(out->owned, relative, json_null()); }

static bool refuse_stranger(OutDir *out, const char *relative) {
    text_complain("will not replace %s: Spillway did not write it, or it has changed since", full_path(out, relative));
    fputs("help: move it away, or name another folder with --out\n", stderr);
    errno = EEXIST;
    return false;
}

/* True if each folder on the way to `relative` is a real one, and not a link that could lead elsewhere (O2). */
static bool check_parents(OutDir *out, const char *relative, bool create) {
    for (const char *slash = strchr(relative, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *parent = pool_copy_bytes(&out->pool, relative, slash - relative);
        struct stat status;
        if (create && mkdirat(out->folder, parent, 0777) != 0 && errno != EEXIST) return false;
        if (fstatat(out->folder, parent, &status, AT_SYMLINK_NOFOLLOW) != 0) return false;
        errno = ENOTDIR;
        if (!S_ISDIR(status.st_mode)) return false;
    }
    return true;
}

/* NULL unless the file is there to be read. */
static const char *digest(OutDir *out, const char *relative) {
    int fd = openat(out->folder, relative, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0) return NULL;
    unsigned char buffer[1 << 16];
    uLong crc = 0;
    size_t size = 0;
    ssize_t got;
    for (; (got = read(fd, buffer, sizeof buffer)) > 0; size += got) crc = crc32(crc, buffer, got);
    close(fd);
    return got < 0 ? NULL : pool_format(&out->pool, "%zu:%08lx", size, crc);
}

static void read_manifest(OutDir *out) {
    size_t length;
    TextList lines = text_lines(&out->pool, artifact_read(&out->pool, full_path(out, MANIFEST), &length));
    FOR_EACH (line, lines) {
        char *relative = pool_copy(&out->pool, *line);
        const char *recorded = strsep(&relative, " ");
        if (!relative || !outdir_is_inside(relative) || !check_parents(out, relative, false)) continue;
        const char *present = digest(out, relative);
        if (present && (strcmp(recorded, UNSEALED) == 0 || strcmp(recorded, present) == 0)) own(out, relative);
    }
}

static bool remove_owned(OutDir *out) {
    const char *relative;
    json_t *unused;
    json_object_foreach (out->owned, relative, unused) {
        if (unlinkat(out->folder, relative, 0) != 0)
            return artifact_complain("cannot remove", full_path(out, relative));
        char *parent = pool_copy(&out->pool, relative);
        for (char *slash; (slash = strrchr(parent, '/'));) {
            *slash = '\0';
            if (unlinkat(out->folder, parent, AT_REMOVEDIR) != 0) break; /* it holds something else */
        }
    }
    json_object_clear(out->owned);
    return true;
}

static bool put(OutDir *out, const char *relative, int flags, const void *bytes, size_t length) {
    int fd = openat(out->folder, relative, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | flags, 0666);
    if (fd < 0) return false;
    FILE *stream = pool_require(fdopen(fd, "w"));
    bool written = fwrite(bytes, 1, length, stream) == length;
    return fclose(stream) == 0 && written;
}

static bool replace(OutDir *out, const char *relative, const void *bytes, size_t length) {
    if (put(out, PARTIAL, O_TRUNC, bytes, length) && renameat(out->folder, PARTIAL, out->folder, relative) == 0)
        return true;
    artifact_complain("cannot write", full_path(out, relative));
    int cause = errno;
    unlinkat(out->folder, PARTIAL, 0);
    errno = cause;
    return false;
}

static bool create_and_lock(OutDir *out) {
    for (const char *at = out->path; *at; at++)
        if (at[1] == '/') mkdir(pool_copy_bytes(&out->pool, out->path, at + 1 - out->path), 0777);
    if (mkdir(out->path, 0777) != 0 && errno != EEXIST) return artifact_complain("cannot create", out->path);
    out->folder = open(out->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (out->folder < 0) return artifact_complain("cannot open the output folder", out->path);
    if (flock(out->folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true; /* not every disk locks */
    fputs("spillway: waiting for another run that uses the same --out folder\n", stderr);
    return flock(out->folder, LOCK_EX) == 0 || artifact_complain("cannot lock", out->path);
}

static bool clear_previous_run(OutDir *out, const char *const *reserved) {
    read_manifest(out);
    for (; *reserved; reserved++)
        if (exists(out, *reserved) && !outdir_has(out, *reserved)) return refuse_stranger(out, *reserved);
    return remove_owned(out) && replace(out, MANIFEST, "", 0);
}

static void release(OutDir *out) {
    if (out->folder >= 0) close(out->folder);
    json_decref(out->owned);
    pool_free(&out->pool);
    free(out);
}

OutDir *outdir_open(const char *path, const char *const *reserved) {
    OutDir *out = pool_require(calloc(1, sizeof *out));
    out->path = pool_copy(&out->pool, path);
    out->folder = -1;
    out->owned = pool_require(json_object());
    if (create_and_lock(out) && clear_previous_run(out, reserved)) return out;
    release(out);
    return NULL;
}

bool outdir_has(const OutDir *out, const char *relative) { return json_object_get(out->owned, relative); }

static bool claim(OutDir *out, const char *relative) {
    if (outdir_has(out, relative)) return true;
    errno = EINVAL;
    if (!outdir_is_inside(relative) || !check_parents(out, relative, true))
        return artifact_complain("cannot create", full_path(out, relative));
    if (exists(out, relative)) return refuse_stranger(out, relative);
    const char *line = pool_format(&out->pool, UNSEALED " %s\n", relative);
    if (!put(out, MANIFEST, O_APPEND, line, strlen(line))) return artifact_complain("cannot write in", out->path);
    own(out, relative);
    return true;
}

const char *outdir_claim(OutDir *out, const char *relative) {
    return claim(out, relative) ? full_path(out, relative) : NULL;
}

bool outdir_write(OutDir *out, const char *relative, const void *bytes, size_t length) {
    return claim(out, relative) && replace(out, relative, bytes, length);
}

bool outdir_close(OutDir *out) {
    TextList lines = {0};
    const char *relative;
    json_t *unused;
    json_object_foreach (out->owned, relative, unused) {
        const char *present = digest(out, relative);
        if (present) *LIST_ADD(&out->pool, lines) = pool_format(&out->pool, "%s %s\n", present, relative);
    }
    const char *manifest = text_join(&out->pool, lines, "");
    bool sealed = replace(out, MANIFEST, manifest, strlen(manifest));
    release(out);
    return sealed;
}
