/* raw_monitor.h: a re-entrant lock with wait and notify for C code, which blocks only its own Java thread.
 * Zeroed, it is free. It must not move or be freed while a thread waits for it. */
#pragma once

#include "vm/threads/wait_queue.h"

typedef struct {
    Thread *owner;
    uint32_t entries;
    WaitQueue entering, waiting;
} RawMonitor;

typedef enum { RAW_WAIT_DONE, RAW_WAIT_INTERRUPTED, RAW_WAIT_NOT_OWNER } RawWaitResult;

void raw_monitor_enter(Thread *t, RawMonitor *monitor); /* may GC if another thread holds it */
/* These two never switch, and return false if the thread is not the owner. */
bool raw_monitor_exit(Thread *t, RawMonitor *monitor);
bool raw_monitor_notify(Thread *t, RawMonitor *monitor, bool all);
/* With millis of 0 or less there is no time limit. An interrupt ends the wait and is cleared. */
RawWaitResult raw_monitor_wait(Thread *t, RawMonitor *monitor, int64_t millis);
