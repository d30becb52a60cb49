/* java_thread.h: the life of a thread as Java sees it. A Thread in `threads` whose `object` is NULL has no Java side
 * at the moment, and lists of threads leave it out. */
#pragma once

#include "vm/core/known.h"
#include "vm/threads/coroutine.h"

typedef struct {
    int64_t live, daemons, peak, started;
} ThreadCounts;

SHARED ThreadCounts java_thread_counts;

/* NULL unless the thread is alive. */
static inline Thread *java_thread_of(const Object *thread) { return FIELD(Thread *, thread, known.thread_eetop); }
static inline int64_t java_thread_id(const Object *thread) { return FIELD(int64_t, thread, known.thread_id); }
char *java_thread_name(const Thread *t); /* the caller frees it */

Object *java_thread_system_group(void);

/* Makes a java.lang.Thread whose constructor has yet to run stand for `t`. */
void java_thread_bind(Thread *t, Object *thread);
/* Gives the current thread, which has none, a java.lang.Thread. A NULL name is a numbered one, and a NULL group is the
 * main group. */
MUST_CHECK bool java_thread_attach(Thread *t, const char *name, Handle group, bool daemon);
/* Ends the Java side of the current thread: hands a pending exception to the uncaught-exception handler, tells the
 * listeners, frees its monitors and wakes those who join it. Afterwards t->object is NULL. */
void java_thread_detach(Thread *t);

typedef struct {
    size_t stack_bytes; /* 0 for -Xss */
    ThreadBody body;    /* NULL for Thread.run */
    void *argument;
    bool is_tool; /* an agent's or the VM's own, which serves the outside: see S2 in scheduler.h */
} ThreadStart;

/* Starts an unstarted java.lang.Thread through the native region's gate. It first runs at the next switch. */
MUST_CHECK bool java_thread_start(Thread *t, Handle thread, ThreadStart start);
/* Makes and starts a daemon of the system group that runs a C function. */
MUST_CHECK bool java_thread_start_service(Thread *t, const char *name, ThreadStart start);
/* Waits until `t` is the last thread that is not a daemon. */
void java_thread_await_others(Thread *t);

void java_thread_interrupt(Thread *target);               /* sets its flag; never switches */
void java_thread_stop(Thread *target, Object *throwable); /* thrown at its next poll or wait; never switches */
/* Suspensions do not nest; target->coroutine->suspended tells. Suspending the current thread returns on its resume. */
void java_thread_suspend(Thread *target);
void java_thread_resume(Thread *target);

MUST_CHECK bool java_thread_sleep(Thread *t, int64_t millis);
/* Waits for the permit, an interrupt or a deadline from scheduler_deadline. */
void java_thread_park(Thread *t, int64_t deadline);
void java_thread_unpark(Thread *target);
