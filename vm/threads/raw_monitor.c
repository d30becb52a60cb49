#include "vm/threads/raw_monitor.h"

#include "vm/threads/scheduler.h"
#include "vm/threads/thread_status.h"

void raw_monitor_enter(Thread *t, RawMonitor *monitor) {
    while (monitor->entries && monitor->owner != t) wait_queue_block(t, &monitor->entering, CLOCK_NEVER);
    monitor->owner = t;
    monitor->entries++;
}

static bool is_owner(const Thread *t, const RawMonitor *monitor) { return monitor->entries && monitor->owner == t; }

/* All entrants are woken, since a debugger may suspend any of them before it runs. */
static void release(RawMonitor *monitor) {
    monitor->owner = NULL;
    monitor->entries = 0;
    wait_queue_wake_all(&monitor->entering);
}

bool raw_monitor_exit(Thread *t, RawMonitor *monitor) {
    if (!is_owner(t, monitor)) return false;
    if (--monitor->entries == 0) release(monitor);
    return true;
}

bool raw_monitor_notify(Thread *t, RawMonitor *monitor, bool all) {
    if (!is_owner(t, monitor)) return false;
    if (all)
        wait_queue_wake_all(&monitor->waiting);
    else if (monitor->waiting.first)
        wait_queue_wake(monitor->waiting.first);
    return true;
}

RawWaitResult raw_monitor_wait(Thread *t, RawMonitor *monitor, int64_t millis) {
    if (!is_owner(t, monitor)) return RAW_WAIT_NOT_OWNER;
    int64_t deadline = millis > 0 ? scheduler_deadline(t, clock_nanos_of_millis(millis)) : CLOCK_NEVER;
    uint32_t entries = monitor->entries;
    Waiter waiter = {.thread = t};
    wait_queue_add(&monitor->waiting, &waiter);
    release(monitor);
    while (waiter.queue && !thread_status_wait_is_over(t, deadline)) scheduler_block(t, deadline);
    wait_queue_remove(&waiter);
    raw_monitor_enter(t, monitor);
    monitor->entries = entries;
    return thread_status_take_interrupt(t) ? RAW_WAIT_INTERRUPTED : RAW_WAIT_DONE;
}
