/* redirect_waits.c: the calls that do nothing but wait: for descriptors, for time and for subprocesses. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/threads/descriptors.h"
#include "vm/threads/offload.h"
#include "vm/threads/scheduler.h"

#include <sched.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int64_t deadline_of(const Thread *t, int millis) {
    return millis < 0 ? CLOCK_NEVER : scheduler_deadline(t, clock_nanos_of_millis(millis));
}

static int parking_poll(struct pollfd *descriptors, nfds_t count, int millis) {
    Thread *t = redirect_caller();
    return t ? descriptors_poll(t, descriptors, count, deadline_of(t, millis)) : poll(descriptors, count, millis);
}

static int parking_epoll_wait(int epoll, struct epoll_event *events, int capacity, int millis) {
    Thread *t = redirect_caller();
    if (!t || !millis) return epoll_wait(epoll, events, capacity, millis);
    int64_t deadline = deadline_of(t, millis);
    for (;;) {
        int count = epoll_wait(epoll, events, capacity, 0);
        if (count) return count;
        int ready = descriptors_poll(t, &(struct pollfd){epoll, POLLIN, 0}, 1, deadline);
        if (ready <= 0) return ready;
    }
}

static int parking_select(int count, fd_set *read, fd_set *write, fd_set *except, struct timeval *timeout) {
    Thread *t = redirect_caller();
    if (!t || (timeout && !timeout->tv_sec && !timeout->tv_usec)) return select(count, read, write, except, timeout);
    return (int)OFFLOAD(t, select, count, (intptr_t)read, (intptr_t)write, (intptr_t)except, (intptr_t)timeout);
}

/* C code that sleeps is usually waiting for something that the VM cannot see, so this takes real time. */
static int parking_nanosleep(const struct timespec *duration, struct timespec *remaining) {
    Thread *t = redirect_caller();
    if (!t || duration->tv_sec < 0 || (uint64_t)duration->tv_nsec >= NANOS_PER_SECOND)
        return nanosleep(duration, remaining);
    int64_t deadline = scheduler_deadline(t, MIN(duration->tv_sec, INT32_MAX) * NANOS_PER_SECOND + duration->tv_nsec);
    while (descriptors_poll(t, NULL, 0, deadline) != 0) continue;
    return 0;
}

static int parking_usleep(useconds_t micros) {
    return parking_nanosleep(&(struct timespec){micros / 1000000, micros % 1000000 * 1000L}, NULL);
}

static unsigned parking_sleep(unsigned seconds) {
    struct timespec remaining = {0};
    return parking_nanosleep(&(struct timespec){seconds, 0}, &remaining) == 0 ? 0 : (unsigned)remaining.tv_sec;
}

static int parking_sched_yield(void) {
    Thread *t = redirect_caller();
    if (t) scheduler_yield(t);
    return sched_yield();
}

static pid_t parking_waitpid(pid_t pid, int *status, int flags) {
    pid_t ended = waitpid(pid, status, flags | WNOHANG);
    if (ended || flags & WNOHANG) return ended;
    Thread *t = redirect_caller();
    return t ? (pid_t)OFFLOAD(t, waitpid, pid, (intptr_t)status, flags) : waitpid(pid, status, flags);
}

static int parking_waitid(idtype_t type, id_t id, siginfo_t *info, int flags) {
    Thread *t = flags & WNOHANG ? NULL : redirect_caller();
    return t ? (int)OFFLOAD(t, waitid, type, id, (intptr_t)info, flags) : waitid(type, id, info, flags);
}

const Redirect redirect_waits[] = {
    {"poll", parking_poll, false},
    {"__poll_chk", parking_poll, false},
    {"epoll_wait", parking_epoll_wait, false},
    {"select", parking_select, false},
    {"nanosleep", parking_nanosleep, false},
    {"usleep", parking_usleep, false},
    {"sleep", parking_sleep, false},
    {"sched_yield", parking_sched_yield, false},
    {"waitpid", parking_waitpid, false},
    {"waitid", parking_waitid, false},
    {0},
};
