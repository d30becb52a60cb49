/* monitor.h: Java monitors. The header names the owner, and the owner's lock records count the entries. */
#pragma once

#include "vm/core/thread.h"

/* Above OBJECT_LOCK_SHIFT, `state` is 0, or the owner's id times 2, or odd while other threads wait. */
static inline uint32_t monitor_word_of(const Thread *t) { return t->id << (OBJECT_LOCK_SHIFT + 1); }
enum { MONITOR_WORD_MASK = -(1 << OBJECT_LOCK_SHIFT) };

static inline bool monitor_try_enter(Thread *t, Object *object, Frame *frame) {
    uint32_t word = object->state & MONITOR_WORD_MASK;
    if (unlikely((word && word != monitor_word_of(t)) || t->locks_top == t->locks_end)) return false;
    *t->locks_top++ = (LockRecord){object, frame, !word};
    object->state |= monitor_word_of(t);
    return true;
}

static inline bool monitor_try_exit(Thread *t, Object *object) {
    if (unlikely(t->locks_top == t->locks || t->locks_top[-1].object != object ||
                 (object->state & MONITOR_WORD_MASK) != monitor_word_of(t)))
        return false;
    if ((--t->locks_top)->first) object->state &= ~MONITOR_WORD_MASK;
    return true;
}

/* May GC. `frame` is NULL for C code. */
void monitor_enter(Thread *t, Object *object, Frame *frame);
/* Leaves the latest entry. False, with nothing thrown, if there is none. Never switches threads. */
bool monitor_exit(Thread *t, Object *object);
bool monitor_is_held(const Thread *t, const Object *object);
/* Leaves every monitor that the thread holds, as it ends. */
void monitor_exit_all(Thread *t);

/* Object.wait, where 0 is no time limit, and Object.notify or notifyAll. These throw as Java's do. */
MUST_CHECK bool monitor_wait(Thread *t, Handle object, int64_t millis);
MUST_CHECK bool monitor_notify(Thread *t, Object *object, bool all);

/* For tools. A thread's own monitors are the `first` records between t->locks and t->locks_top for which
 * monitor_is_held; the one that it waits for or on is t->blocker, and its status says which of the two. */
Thread *monitor_owner(const Object *object); /* NULL if it is free */
uint32_t monitor_entry_count(const Thread *t, const Object *object);
/* Wakes the next in line if the monitor is free, because the thread that was woken for it cannot come. */
void monitor_offer(Object *object);
