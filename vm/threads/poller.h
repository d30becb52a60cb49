/* poller.h: waits for what comes from outside the scheduler: descriptors, and the doorbell that signal handlers and
 * other OS threads ring. */
#pragma once

#include "vm/core/thread.h"

#include <poll.h>

void poller_init(void);

/* One scheduler_block, which also ends when a descriptor is ready. Negative descriptors are ignored. */
void poller_block(Thread *t, const struct pollfd *descriptors, size_t count, int64_t deadline);
/* A descriptor is about to be closed or replaced: wakes those who wait for it. */
void poller_forget(int descriptor);

/* One scheduler_block, which also ends when the doorbell rings. */
void poller_block_on_doorbell(Thread *t, int64_t deadline);
/* Safe in a signal handler and on any OS thread. */
void poller_ring_doorbell(void);

/* The scheduler's: wakes the threads whose events have come. With nanos above 0 it first waits so long for one. */
void poller_collect(int64_t nanos);

bool poller_owns(int descriptor);
/* In a fork, whose parent waits. The two share the doorbell, since a stray ring only wakes a waiter for nothing. */
void poller_renew(void);
