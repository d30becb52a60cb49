/* artifact.c: whole files and excerpts. */
#include "reports/artifact.h"

#include "reports/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30 };

static int open_regular(const char *path, size_t *size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* opening a FIFO would block */
    if (fd < 0) return -1;
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        *size = status.st_size;
        return fd;
    }
    close(fd);
    errno = EINVAL;
    return -1;
}

static char *read_range(Pool *pool, int fd, size_t offset, size_t length) {
    char *bytes = pool_alloc(pool, length + 1);
    errno = EIO; /* stands if the file shrank meanwhile */
    return pread(fd, bytes, length, (off_t)offset) == (ssize_t)length ? bytes : NULL;
}

char *artifact_read(Pool *pool, const char *path, size_t *length) {
    int fd = open_regular(path, length);
    if (fd < 0) return NULL;
    errno = EFBIG;
    char *bytes = *length <= LARGEST_FILE ? read_range(pool, fd, 0, *length) : NULL;
    close(fd);
    return bytes;
}

static char *text_range(Pool *pool, int fd, size_t offset, size_t length) {
    const char *bytes = read_range(pool, fd, offset, length);
    return text_from_bytes(pool, bytes, bytes ? length : 0, TEXT_BLOCK);
}

char *artifact_excerpt(Pool *pool, const char *path, size_t limit) {
    size_t size, half = limit / 2;
    int fd = open_regular(path, &size);
    if (fd < 0) return NULL;
    char *text = size <= limit ? text_range(pool, fd, 0, size)
                               : pool_format(pool, "%s\n[... %s left out ...]\n%s", text_range(pool, fd, 0, half),
                                             text_size(pool, (int64_t)(size - 2 * half)),
                                             text_range(pool, fd, size - half, half));
    close(fd);
    return text;
}

bool artifact_complain(const char *action, const char *path) {
    text_complain("%s %s: %s", action, path, strerror(errno));
    return false;
}
