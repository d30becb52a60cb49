#include "vm/threads/descriptors.h"

#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"

#include <errno.h>

typedef struct {
    DescriptorKind kind;
    uint32_t closes;
} Descriptor;

static VEC(Descriptor) table;

static Descriptor look_up(int descriptor) {
    return (size_t)descriptor < table.count ? table.items[descriptor] : (Descriptor){0};
}

static Descriptor *entry(int descriptor) {
    while (table.count <= (size_t)descriptor) VEC_PUSH(table, (Descriptor){0});
    return &table.items[descriptor];
}

DescriptorKind descriptors_kind(int descriptor) { return look_up(descriptor).kind; }

void descriptors_set_kind(int descriptor, DescriptorKind kind) {
    if (descriptor >= 0) entry(descriptor)->kind = kind;
}

void descriptors_closing(int descriptor) {
    if ((size_t)descriptor >= table.count) return;
    table.items[descriptor] = (Descriptor){.closes = table.items[descriptor].closes + 1};
    poller_forget(descriptor);
}

void descriptors_interrupt(Thread *target) {
    target->coroutine->io_interrupted = true;
    scheduler_wake(target);
}

static bool take_interrupt(Thread *t) {
    if (!t->coroutine->io_interrupted) return false;
    t->coroutine->io_interrupted = false;
    errno = EINTR;
    return true;
}

/* False if it was interrupted. */
static bool block(Thread *t, const struct pollfd *descriptors, size_t count, int64_t deadline) {
    if (take_interrupt(t)) return false;
    bool outside = count == 0;
    for (size_t i = 0; i < count; i++)
        if (descriptors[i].fd >= 0) outside |= entry(descriptors[i].fd)->kind == DESCRIPTOR_OUTSIDE;
    scheduler_count_outside_wait(t, outside);
    poller_block(t, descriptors, count, deadline);
    scheduler_count_outside_wait(t, -outside);
    return !take_interrupt(t);
}

int descriptors_poll(Thread *t, struct pollfd *descriptors, size_t count, int64_t deadline) {
    for (;;) {
        int ready = poll(descriptors, count, 0);
        if (ready || scheduler_now(t) >= deadline) return ready;
        if (!block(t, descriptors, count, deadline)) return -1;
    }
}

bool descriptors_await(Thread *t, int descriptor, short events) {
    struct pollfd wanted = {descriptor, events, 0};
    uint32_t closes = look_up(descriptor).closes;
    while (poll(&wanted, 1, 0) <= 0) {
        if (!block(t, &wanted, 1, CLOCK_NEVER)) return false;
        if (look_up(descriptor).closes == closes) continue;
        errno = EBADF;
        return false;
    }
    return true;
}

bool descriptors_pause(Thread *t, int64_t nanos) {
    return descriptors_poll(t, NULL, 0, scheduler_deadline(t, nanos)) == 0;
}
