#include "vm/threads/poller.h"

#include "vm/base/vec.h"
#include "vm/threads/clock.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/wait_queue.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { EVENTS_AT_ONCE = 256 };

static int epoll_descriptor, doorbell;
static atomic_bool doorbell_rang;
static WaitQueue doorbell_waiters;
static VEC(WaitQueue *) descriptor_waiters; /* by descriptor; a waiter's tag holds its events */
static size_t blocked_on_descriptors;
static bool epoll_is_parents;

static int required(int descriptor) {
    if (descriptor < 0) fatal("cannot make the scheduler's descriptors: %s", strerror(errno));
    return descriptor;
}

void poller_init(void) {
    epoll_descriptor = required(epoll_create1(EPOLL_CLOEXEC));
    doorbell = required(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
}

static void own_epoll(void) {
    if (!epoll_is_parents) return;
    close(epoll_descriptor);
    epoll_descriptor = required(epoll_create1(EPOLL_CLOEXEC));
    epoll_is_parents = false;
}

static WaitQueue *waiters_of(int descriptor) {
    while (descriptor_waiters.count <= (size_t)descriptor) VEC_PUSH(descriptor_waiters, NULL);
    WaitQueue **queue = &descriptor_waiters.items[descriptor];
    return *queue ? *queue : (*queue = checked_calloc(1, sizeof **queue));
}

/* Asks for one report of whatever this descriptor's waiters want. poll and epoll number their events alike. */
static void arm(int descriptor) {
    const Waiter *first = waiters_of(descriptor)->first;
    if (!first) return;
    own_epoll();
    struct epoll_event event = {.events = EPOLLONESHOT, .data.fd = descriptor};
    for (const Waiter *waiter = first; waiter; waiter = waiter->next) event.events |= waiter->tag;
    if (epoll_ctl(epoll_descriptor, EPOLL_CTL_MOD, descriptor, &event) != 0)
        epoll_ctl(epoll_descriptor, EPOLL_CTL_ADD, descriptor, &event);
}

void poller_block(Thread *t, const struct pollfd *descriptors, size_t count, int64_t deadline) {
    AUTO_FREE Waiter *waiters = checked_calloc(count, sizeof *waiters);
    for (size_t i = 0; i < count; i++) {
        if (descriptors[i].fd < 0) continue;
        waiters[i] = (Waiter){.thread = t, .tag = (uint16_t)descriptors[i].events};
        wait_queue_add(waiters_of(descriptors[i].fd), &waiters[i]);
        arm(descriptors[i].fd);
    }
    blocked_on_descriptors++;
    scheduler_block(t, deadline);
    blocked_on_descriptors--;
    for (size_t i = 0; i < count; i++) wait_queue_remove(&waiters[i]);
}

void poller_forget(int descriptor) {
    if ((size_t)descriptor < descriptor_waiters.count) wait_queue_wake_all(waiters_of(descriptor));
}

void poller_block_on_doorbell(Thread *t, int64_t deadline) { wait_queue_block(t, &doorbell_waiters, deadline); }

void poller_ring_doorbell(void) {
    int saved_errno = errno;
    atomic_store(&doorbell_rang, true);
    eventfd_write(doorbell, 1);
    errno = saved_errno;
}

static void wake_waiters(const struct epoll_event *event) {
    for (Waiter *waiter = waiters_of(event->data.fd)->first, *next; waiter; waiter = next) {
        next = waiter->next;
        if (event->events & (waiter->tag | EPOLLERR | EPOLLHUP)) wait_queue_wake(waiter);
    }
    arm(event->data.fd);
}

static int by_descriptor(const void *a, const void *b) {
    return ((const struct epoll_event *)a)->data.fd - ((const struct epoll_event *)b)->data.fd;
}

static void collect_descriptors(void) {
    static struct epoll_event events[EVENTS_AT_ONCE];
    own_epoll();
    int count = epoll_wait(epoll_descriptor, events, EVENTS_AT_ONCE, 0);
    if (count > 1) qsort(events, count, sizeof *events, by_descriptor); /* the kernel's order is not the seed's */
    for (int i = 0; i < count; i++) wake_waiters(&events[i]);
}

static void wait_for_event(int64_t nanos) {
    if (blocked_on_descriptors) own_epoll();
    struct pollfd sources[] = {{doorbell, POLLIN, 0}, {blocked_on_descriptors ? epoll_descriptor : -1, POLLIN, 0}};
    struct timespec timeout = {nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND};
    ppoll(sources, COUNT_OF(sources), nanos == CLOCK_NEVER ? NULL : &timeout, NULL);
    eventfd_t rings;
    if (sources[0].revents) eventfd_read(doorbell, &rings);
}

void poller_collect(int64_t nanos) {
    if (nanos > 0) wait_for_event(nanos);
    if (blocked_on_descriptors) collect_descriptors();
    if (atomic_load(&doorbell_rang) && atomic_exchange(&doorbell_rang, false)) wait_queue_wake_all(&doorbell_waiters);
}

bool poller_owns(int descriptor) { return descriptor == epoll_descriptor || descriptor == doorbell; }

void poller_renew(void) {
    epoll_is_parents = true;
    for (size_t descriptor = 0; blocked_on_descriptors && descriptor < descriptor_waiters.count; descriptor++)
        if (descriptor_waiters.items[descriptor]) arm((int)descriptor);
}
