/* thread_status.h: a thread's status and interrupt flag, which live in its java.lang.Thread. A thread that has none
 * counts as runnable and is never interrupted. */
#pragma once

#include "vm/core/thread.h"

#include <jvmti.h>

#define ALIVE_AND_WAITING (JVMTI_THREAD_STATE_ALIVE | JVMTI_THREAD_STATE_WAITING)
typedef enum {
    STATUS_RUNNABLE = JVMTI_THREAD_STATE_ALIVE | JVMTI_THREAD_STATE_RUNNABLE,
    STATUS_BLOCKED = JVMTI_THREAD_STATE_ALIVE | JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER,
    STATUS_SLEEPING = ALIVE_AND_WAITING | JVMTI_THREAD_STATE_WAITING_WITH_TIMEOUT | JVMTI_THREAD_STATE_SLEEPING,
    STATUS_WAITING = ALIVE_AND_WAITING | JVMTI_THREAD_STATE_WAITING_INDEFINITELY | JVMTI_THREAD_STATE_IN_OBJECT_WAIT,
    STATUS_WAITING_TIMED =
        ALIVE_AND_WAITING | JVMTI_THREAD_STATE_WAITING_WITH_TIMEOUT | JVMTI_THREAD_STATE_IN_OBJECT_WAIT,
    STATUS_PARKED = ALIVE_AND_WAITING | JVMTI_THREAD_STATE_WAITING_INDEFINITELY | JVMTI_THREAD_STATE_PARKED,
    STATUS_PARKED_TIMED = ALIVE_AND_WAITING | JVMTI_THREAD_STATE_WAITING_WITH_TIMEOUT | JVMTI_THREAD_STATE_PARKED,
    STATUS_TERMINATED = JVMTI_THREAD_STATE_TERMINATED,
} ThreadStatus;
#undef ALIVE_AND_WAITING

ThreadStatus thread_status(const Thread *t);
void thread_status_set(Thread *t, ThreadStatus status);
bool thread_status_is_in_native(const Thread *t); /* runnable, in a native method */

typedef struct {
    ThreadStatus before, during;
    int64_t since;
} StatusChange;

/* Whether Contention's times are kept. Its counts always are. */
SHARED bool thread_status_timed;

/* Bracket a wait, and count it in the thread's Contention. */
StatusChange thread_status_begin(Thread *t, ThreadStatus status);
void thread_status_end(Thread *t, StatusChange change);

bool thread_status_is_interrupted(const Thread *t);
bool thread_status_take_interrupt(Thread *t); /* clears it */
/* Whether an interruptible wait with this deadline has to end. */
bool thread_status_wait_is_over(const Thread *t, int64_t deadline);
