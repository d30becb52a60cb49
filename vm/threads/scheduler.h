/* scheduler.h: gives threads their turns. Any call that waits lets the others run, and so may GC.
 * S1. A thread loses its turn only in scheduler_poll, scheduler_yield and scheduler_block, and never while its
 *     critical_depth is above 0.
 * S2. Under a seed, the order of the program's threads and the length of their turns follow from the seed alone.
 *     Tool threads run between those turns, on the real clock, and draw nothing from the seed. */
#pragma once

#include "vm/threads/clock.h"
#include "vm/threads/coroutine.h"

/* Makes the caller the first thread, current and with no java.lang.Thread yet. */
Thread *scheduler_init(void);
/* Whether the caller is on the one OS thread that runs the VM. */
bool scheduler_owns_os_thread(void);
/* The VM has ended, and its OS thread is its embedder's again. */
void scheduler_release_os_thread(void);
/* A ready thread with no java.lang.Thread, which ends when `body` returns. NULL if there is no room. Never switches. */
Thread *scheduler_spawn(size_t java_stack_bytes, bool is_tool, ThreadBody body, void *argument);

/* Called when t->budget falls below 0: counts the work, refills the budget and lets others run. False if an
 * asynchronous exception is now pending. */
MUST_CHECK bool scheduler_poll(Thread *t);
void scheduler_yield(Thread *t);
/* Makes the thread poll at its next call or backward branch. */
void scheduler_end_turn(Thread *t);
/* False if t->async_exception has now become the pending exception. */
MUST_CHECK bool scheduler_deliver_async(Thread *t);

/* The time, and a deadline, on the clock that this thread's timers follow. */
int64_t scheduler_now(const Thread *t);
int64_t scheduler_deadline(const Thread *t, int64_t nanos);
/* Waits for scheduler_wake or the deadline, which may be CLOCK_NEVER. Anyone may wake it, so callers loop on their
 * condition. */
void scheduler_block(Thread *t, int64_t deadline);
void scheduler_wake(Thread *t); /* never switches; does nothing unless it is blocked */

/* Waits with no time limit until some thread calls scheduler_wake_all with the same address. It is not interruptible
 * and may return early, so callers loop on their condition. */
void scheduler_wait_for(Thread *t, const void *event);
void scheduler_wake_all(const void *event); /* never switches */

/* Brackets a wait for something outside this process. Meanwhile the virtual clock passes no faster than the real. */
void scheduler_count_outside_wait(const Thread *t, int change);

/* A suspended thread gets no turn. The current thread stops only at its next scheduler_yield. */
void scheduler_set_suspended(Thread *t, bool suspended);
typedef struct {
    Thread *thread; /* NULL if it goes on as it was */
    int32_t budget;
} ToolInterlude;
ToolInterlude scheduler_begin_interlude(Thread *t, bool is_wanted);
void scheduler_end_interlude(ToolInterlude *interlude);
/* Under a seed, to the end of the scope: the thread is a tool and the program stands still, so that nothing it does or
 * waits for meanwhile changes the run. */
#define AS_TOOL_IF(t, condition) \
    ON_SCOPE_EXIT(scheduler_end_interlude) ToolInterlude tool_interlude = scheduler_begin_interlude(t, condition)

/* The time that it has spent running. */
int64_t scheduler_run_nanos(const Thread *t);
int64_t scheduler_allocated_bytes(const Thread *t); /* in the heap, in all its turns */

/* Runs a function on the C stack between t->c_stack_low and t->c_stack_high, for a caller that is on another: the
 * thread that created the VM runs its own C code on the stack that the system gave it. */
void scheduler_run_on_c_stack(Thread *t, void (*function)(void *), void *argument);
