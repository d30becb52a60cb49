/* descriptors.h: waiting for descriptors as the kernel's blocking calls do, and what the VM knows about each. */
#pragma once

#include "vm/core/thread.h"

#include <poll.h>

typedef enum {
    DESCRIPTOR_OUTSIDE, /* another process may make it ready */
    DESCRIPTOR_INSIDE,  /* only this one can, so a wait for it does not hold the virtual clock back */
    DESCRIPTOR_FILE,    /* a regular file or a device like /dev/null, which is always ready */
    DESCRIPTOR_ENTROPY, /* a random device, whose bytes come from the seed */
} DescriptorKind;

DescriptorKind descriptors_kind(int descriptor);
void descriptors_set_kind(int descriptor, DescriptorKind kind); /* ignores a negative descriptor */
/* It is about to be closed or replaced. Those who wait for it in descriptors_await fail with EBADF. */
void descriptors_closing(int descriptor);

/* These fail with EINTR after descriptors_interrupt. */
int descriptors_poll(Thread *t, struct pollfd *descriptors, size_t count, int64_t deadline); /* as poll */
bool descriptors_await(Thread *t, int descriptor, short events);
bool descriptors_pause(Thread *t, int64_t nanos); /* for something outside that can only be tried again */
void descriptors_interrupt(Thread *target);
