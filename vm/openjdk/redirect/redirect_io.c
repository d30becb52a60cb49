/* redirect_io.c: reading, writing and closing descriptors of any kind. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/core/options.h"
#include "vm/openjdk/redirect/entropy.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static void close_keeping_errno(int descriptor) {
    int saved_errno = errno;
    descriptors_closing(descriptor);
    close(descriptor);
    errno = saved_errno;
}

/* A blocked read keeps its file open even if another thread closes the descriptor, and so does this copy. */
static ssize_t read_when_ready(Thread *t, int descriptor, const struct iovec *pieces, int count) {
    int held = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (held < 0) return descriptors_await(t, descriptor, POLLIN) ? readv(descriptor, pieces, count) : -1;
    descriptors_set_kind(held, descriptors_kind(descriptor));
    ssize_t bytes = descriptors_await(t, held, POLLIN) ? readv(held, pieces, count) : -1;
    close_keeping_errno(held);
    return bytes;
}

static size_t total_bytes(const struct iovec *pieces, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += pieces[i].iov_len;
    return total;
}

/* The calls on a file are by far the most frequent, and this spares each a second system call. */
static bool is_made_directly(int descriptor) {
    return !redirect_caller() || descriptors_kind(descriptor) == DESCRIPTOR_FILE;
}

static ssize_t parking_readv(int descriptor, const struct iovec *pieces, int count) {
    if (is_made_directly(descriptor) || count <= 0 || !total_bytes(pieces, count))
        return readv(descriptor, pieces, count);
    if (descriptors_kind(descriptor) == DESCRIPTOR_ENTROPY) {
        for (int i = 0; i < count; i++) entropy_fill(pieces[i].iov_base, pieces[i].iov_len);
        return (ssize_t)total_bytes(pieces, count);
    }
    bool ready = poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) > 0;
    Thread *t = ready ? NULL : redirect_blocking_caller(descriptor);
    return t ? read_when_ready(t, descriptor, pieces, count) : readv(descriptor, pieces, count);
}

static ssize_t parking_read(int descriptor, void *buffer, size_t bytes) {
    return parking_readv(descriptor, &(struct iovec){buffer, bytes}, 1);
}

static void advance(struct msghdr *message, size_t bytes) {
    for (; message->msg_iovlen && bytes >= message->msg_iov->iov_len; message->msg_iov++, message->msg_iovlen--)
        bytes -= message->msg_iov->iov_len;
    if (!message->msg_iovlen) return;
    message->msg_iov->iov_base = (char *)message->msg_iov->iov_base + bytes;
    message->msg_iov->iov_len -= bytes;
}

static ssize_t send_some(Thread *t, int descriptor, const struct msghdr *message, int flags) {
    for (;;) {
        ssize_t sent = sendmsg(descriptor, message, flags | MSG_DONTWAIT);
        if (sent >= 0 || errno != EAGAIN) return sent;
        if (!descriptors_await(t, descriptor, POLLOUT)) return -1;
    }
}

/* A pipe that is ready takes PIPE_BUF bytes without blocking. Its mode is shared with other processes, and stays. */
static ssize_t write_some(Thread *t, int descriptor, const struct msghdr *message, int flags) {
    if (!descriptors_await(t, descriptor, POLLOUT)) return -1;
    return write(descriptor, message->msg_iov->iov_base, MIN(message->msg_iov->iov_len, PIPE_BUF));
}

static ssize_t transmit_all(Thread *t, int descriptor, struct msghdr message, int flags,
                            ssize_t (*step)(Thread *, int, const struct msghdr *, int)) {
    AUTO_FREE struct iovec *pieces = checked_calloc(message.msg_iovlen, sizeof *pieces);
    message.msg_iov = memcpy(pieces, message.msg_iov, message.msg_iovlen * sizeof *pieces);
    ssize_t total = 0;
    do {
        ssize_t bytes = step(t, descriptor, &message, flags);
        if (bytes < 0) return total ? total : -1;
        total += bytes;
        advance(&message, bytes);
        message.msg_controllen = 0;
    } while (message.msg_iovlen);
    return total;
}

static ssize_t parking_sendmsg(int descriptor, const struct msghdr *message, int flags) {
    Thread *t = flags & MSG_DONTWAIT ? NULL : redirect_blocking_caller(descriptor);
    return t ? transmit_all(t, descriptor, *message, flags, send_some) : sendmsg(descriptor, message, flags);
}

static ssize_t parking_sendto(int descriptor, const void *buffer, size_t bytes, int flags, struct sockaddr *address,
                              socklen_t address_bytes) {
    struct iovec piece = {(void *)buffer, bytes};
    struct msghdr message = {.msg_name = address, .msg_namelen = address_bytes, .msg_iov = &piece, .msg_iovlen = 1};
    return parking_sendmsg(descriptor, &message, flags);
}

static ssize_t parking_send(int descriptor, const void *buffer, size_t bytes, int flags) {
    return parking_sendto(descriptor, buffer, bytes, flags, NULL, 0);
}

/* How fast the output's reader is must not change a seeded order of threads. */
static bool stalls_all(int descriptor) { return options.deterministic && descriptor <= STDERR_FILENO; }

static mode_t file_type(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? status.st_mode & S_IFMT : S_IFREG;
}

static ssize_t parking_writev(int descriptor, const struct iovec *pieces, int count) {
    if (is_made_directly(descriptor) || stalls_all(descriptor) || count <= 0) return writev(descriptor, pieces, count);
    if (total_bytes(pieces, count) <= PIPE_BUF)
        return redirect_await(descriptor, POLLOUT) ? writev(descriptor, pieces, count) : -1;
    mode_t type = file_type(descriptor);
    Thread *t = type == S_IFREG || type == S_IFBLK ? NULL : redirect_blocking_caller(descriptor);
    if (!t) return writev(descriptor, pieces, count);
    struct msghdr message = {.msg_iov = (struct iovec *)pieces, .msg_iovlen = count};
    return transmit_all(t, descriptor, message, 0, type == S_IFSOCK ? send_some : write_some);
}

static ssize_t parking_write(int descriptor, const void *buffer, size_t bytes) {
    return parking_writev(descriptor, &(struct iovec){(void *)buffer, bytes}, 1);
}

static ssize_t parking_sendfile(int out, int in, off_t *offset, size_t bytes) {
    Thread *t = stalls_all(out) || file_type(out) == S_IFREG ? NULL : redirect_blocking_caller(out);
    if (!t) return sendfile(out, in, offset, bytes);
    size_t total = 0;
    while (total < bytes) {
        ssize_t sent =
            descriptors_await(t, out, POLLOUT) ? sendfile(out, in, offset, MIN(bytes - total, PIPE_BUF)) : -1;
        if (sent <= 0) return total ? (ssize_t)total : sent;
        total += sent;
    }
    return (ssize_t)total;
}

static int noting_close(int descriptor) {
    if (scheduler_owns_os_thread()) descriptors_closing(descriptor);
    return close(descriptor);
}

/* The JDK closes a channel in two steps. The first puts a dead socket in its place, which its waiters then read. */
static int noting_dup2(int source, int target) {
    if (scheduler_owns_os_thread()) poller_forget(target);
    return dup2(source, target);
}

const Redirect redirect_io[] = {
    {"read", parking_read, false},
    {"__read_chk", parking_read, false},
    {"readv", parking_readv, false},
    {"write", parking_write, false},
    {"writev", parking_writev, false},
    {"send", parking_send, false},
    {"sendto", parking_sendto, false},
    {"sendmsg", parking_sendmsg, false},
    {"sendfile", parking_sendfile, false},
    {"sendfile64", parking_sendfile, false},
    {"close", noting_close, false},
    {"dup2", noting_dup2, false},
    {0},
};
