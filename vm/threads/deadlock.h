/* deadlock.h: who waits for whom. Nothing here may GC. */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/thread.h"

typedef VEC(Thread *) ThreadList;

/* What the thread is blocked on, waits on or is parked on; NULL if nothing. */
Object *deadlock_awaited_object(const Thread *t);
/* The thread that holds a java.util.concurrent lock exclusively. NULL if none does, or the object is no such lock. */
Object *deadlock_synchronizer_owner(const Object *object);
/* The java.lang.Thread, perhaps ended, that holds what `t` awaits; NULL if none does. */
Object *deadlock_awaited_owner(const Thread *t);
/* The living thread that holds the monitor which `t` is entering or, if asked, the lock on which it is parked. */
Thread *deadlock_blocking_thread(const Thread *t, bool synchronizers);
/* Appends the threads of each cycle, in the order in which they wait for each other, and after each cycle a NULL. */
void deadlock_find(ThreadList *cycles, bool synchronizers);
