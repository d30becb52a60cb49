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
