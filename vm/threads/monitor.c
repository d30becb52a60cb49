#include "vm/threads/monitor.h"

#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/thread_status.h"
#include "vm/threads/wait_queue.h"

#include <string.h>

/* A running thread may take a free monitor ahead of a woken one, which saves a switch for each entry. After losing
 * this often, a thread is handed the monitor instead. */
enum { LOSSES_BEFORE_HANDOVER = 2, INFLATED = 1 << OBJECT_LOCK_SHIFT };

/* Exists only while one of its queues holds a thread. The header then has its index in place of the owner. */
typedef struct {
    Thread *owner;
    WaitQueue entering, waiting;
    uint32_t index;
} Monitor;

static VEC(Monitor *) monitors, spare_monitors;

static uint32_t header_number(const Object *object) { return object->state >> (OBJECT_LOCK_SHIFT + 1); }
static void set_header(Object *object, uint32_t word) { object->state = (object->state & ~MONITOR_WORD_MASK) | word; }

static Monitor *inflated(const Object *object) {
    return object->state & INFLATED ? monitors.items[header_number(object)] : NULL;
}

Thread *monitor_owner(const Object *object) {
    if (inflated(object)) return inflated(object)->owner;
    return header_number(object) ? coroutine_with_id(header_number(object)) : NULL;
}

bool monitor_is_held(const Thread *t, const Object *object) { return monitor_owner(object) == t; }

static Monitor *inflate(Object *object) {
    if (inflated(object)) return inflated(object);
    Monitor *monitor;
    if (spare_monitors.count) {
        monitor = VEC_POP(spare_monitors);
    } else {
        monitor = checked_calloc(1, sizeof *monitor);
        monitor->index = monitors.count;
        VEC_PUSH(monitors, monitor);
    }
    monitor->owner = monitor_owner(object);
    set_header(object, monitor->index << (OBJECT_LOCK_SHIFT + 1) | INFLATED);
    return monitor;
}

/* Also deflates a monitor for which nobody waits any more. */
static void set_owner(Object *object, Thread *owner) {
    Monitor *monitor = inflated(object);
    if (monitor && (monitor->entering.first || monitor->waiting.first)) {
        monitor->owner = owner;
        return;
    }
    if (monitor) VEC_PUSH(spare_monitors, monitor);
    set_header(object, owner ? monitor_word_of(owner) : 0);
}

/* Wakes the first entrant that can run, and the suspended ones before it. */
static Thread *wake_heir(Monitor *monitor) {
    while (monitor && monitor->entering.first) {
        Thread *heir = monitor->entering.first->thread;
        wait_queue_wake(monitor->entering.first);
        if (!heir->coroutine->suspended) return heir;
    }
    return NULL;
}

static void release(Object *object) {
    Thread *heir = wake_heir(inflated(object));
    set_owner(object, heir && heir->coroutine->starving ? heir : NULL);
}

void monitor_offer(Object *object) {
    if (!monitor_owner(object)) release(object);
}

/* Takes the monitor of t->blocker. */
static void acquire_blocker(Thread *t) {
    for (int losses = 0; monitor_owner(t->blocker) && !monitor_is_held(t, t->blocker); losses++) {
        t->coroutine->starving = losses >= LOSSES_BEFORE_HANDOVER;
        wait_queue_block(t, &inflate(t->blocker)->entering, CLOCK_NEVER);
    }
    t->coroutine->starving = false;
    set_owner(t->blocker, t);
}

static void record_entry(Thread *t, LockRecord record) {
    if (t->locks_top == t->locks_end) {
        size_t count = t->locks_top - t->locks, capacity = 2 * count + 8;
        t->locks = checked_realloc(t->locks, capacity * sizeof *t->locks);
        t->locks_top = t->locks + count;
        t->locks_end = t->locks + capacity;
    }
    *t->locks_top++ = record;
}

static void enter_contended(Thread *t, Object *raw_object, Frame *frame) {
    HANDLE_SCOPE(t);
    Handle object = handle_new(t, raw_object);
    if (listeners.monitor_contended) listeners.monitor_contended(t, object, false);
    t->blocker = handle_get(object);
    StatusChange change = thread_status_begin(t, STATUS_BLOCKED);
    acquire_blocker(t);
    thread_status_end(t, change);
    t->blocker = NULL;
    record_entry(t, (LockRecord){handle_get(object), frame, true});
    if (listeners.monitor_contended) listeners.monitor_contended(t, object, true);
}

void monitor_enter(Thread *t, Object *object, Frame *frame) {
    Thread *owner = monitor_owner(object);
    if (owner && owner != t) {
        enter_contended(t, object, frame);
        return;
    }
    set_owner(object, t);
    record_entry(t, (LockRecord){object, frame, !owner});
}

bool monitor_exit(Thread *t, Object *object) {
    for (LockRecord *record = t->locks_top; record != t->locks;) {
        if ((--record)->object != object) continue;
        if (record->first) release(object);
        memmove(record, record + 1, (--t->locks_top - record) * sizeof *record);
        return true;
    }
    return false;
}

void monitor_exit_all(Thread *t) {
    while (t->locks_top != t->locks) monitor_exit(t, t->locks_top[-1].object);
}

uint32_t monitor_entry_count(const Thread *t, const Object *object) {
    uint32_t count = 0;
    for (const LockRecord *record = t->locks; record != t->locks_top; record++) count += record->object == object;
    return count;
}

static bool require_owner(Thread *t, const Object *object) {
    if (monitor_is_held(t, object)) return true;
    return exception_throw(t, EXC_IllegalMonitorStateException, "current thread is not owner");
}

/* Gives up the monitor of t->blocker, waits, and takes it again. The lock records stay. True if it was notified. */
static bool await_notice(Thread *t, int64_t millis) {
    int64_t deadline = millis ? scheduler_deadline(t, clock_nanos_of_millis(millis)) : CLOCK_NEVER;
    StatusChange change = thread_status_begin(t, millis ? STATUS_WAITING_TIMED : STATUS_WAITING);
    WaitQueue *waiting = &inflate(t->blocker)->waiting;
    Waiter waiter = {.thread = t};
    wait_queue_add(waiting, &waiter);
    release(t->blocker);
    do scheduler_block(t, deadline);
    while (waiter.queue == waiting && !thread_status_wait_is_over(t, deadline));
    bool notified = waiter.queue != waiting;
    wait_queue_remove(&waiter);
    thread_status_set(t, STATUS_BLOCKED);
    acquire_blocker(t);
    thread_status_end(t, change);
    return notified;
}

bool monitor_wait(Thread *t, Handle object, int64_t millis) {
    if (millis < 0) return exception_throw(t, EXC_IllegalArgumentException, "timeout value is negative");
    if (!require_owner(t, handle_get(object))) return false;
    if (listeners.monitor_wait) listeners.monitor_wait(t, object, millis);
    t->blocker = handle_get(object);
    bool notified = !thread_status_is_interrupted(t) && await_notice(t, millis);
    t->blocker = NULL;
    if (listeners.monitor_waited) listeners.monitor_waited(t, object, !notified && !thread_status_is_interrupted(t));
    bool interrupted = !notified && thread_status_take_interrupt(t);
    if (!scheduler_deliver_async(t) || t->exception) return false;
    return !interrupted || exception_throw_plain(t, EXC_InterruptedException);
}

bool monitor_notify(Thread *t, Object *object, bool all) {
    if (!require_owner(t, object)) return false;
    Monitor *monitor = inflated(object);
    while (monitor && monitor->waiting.first) {
        Waiter *waiter = monitor->waiting.first;
        wait_queue_remove(waiter);
        wait_queue_add(&monitor->entering, waiter);
        thread_status_set(waiter->thread, STATUS_BLOCKED);
        waiter->thread->coroutine->contention.blocked_count++;
        if (!all) break;
    }
    return true;
}
