/* scheduler.h: gives threads their turns. Any call that waits lets the others run, and so may GC. */
#pragma once

#include "vm/core/thread.h"

/* Makes the caller the first thread, current and with no java.lang.Thread yet. */
Thread *scheduler_init(void);

/* Called when t->budget falls below 0: counts the work, refills the budget and lets others run. False if an
 * asynchronous exception is now pending. */
MUST_CHECK bool scheduler_poll(Thread *t);

/* Waits with no time limit until some thread calls scheduler_wake_all with the same address. It is not interruptible
 * and may return early, so callers loop on their condition. */
void scheduler_wait_for(Thread *t, const void *event);
void scheduler_wake_all(const void *event); /* never switches */

/* Runs a function on the C stack between t->c_stack_low and t->c_stack_high, for a caller that is on another: the
 * thread that created the VM runs its own C code on the stack that the system gave it. */
void scheduler_run_on_c_stack(Thread *t, void (*function)(void *), void *argument);
