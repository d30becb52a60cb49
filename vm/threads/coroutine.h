/* coroutine.h: the part of a thread that belongs to the scheduler, and the life of a thread below Java's notion of it.
 */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/thread.h"

typedef void (*ThreadBody)(Thread *t, void *argument);

typedef enum {
    COROUTINE_BLOCKED,
    COROUTINE_READY,
    COROUTINE_HELD, /* it would be ready, but is suspended */
    COROUTINE_RUNNING,
} CoroutineState;

/* Nanoseconds are on the VM's clock. */
typedef struct {
    int64_t blocked_count, blocked_nanos; /* entering monitors */
    int64_t waited_count, waited_nanos;   /* in wait, sleep and park */
} Contention;

typedef struct {
    uint32_t key;
    void *value;
} ThreadSpecific;

typedef struct Coroutine {
    void *context;
    ThreadBody body;
    void *argument;
    CoroutineState state;
    int32_t budget_mark; /* t->budget when its work was last counted */
    int64_t run_nanos, allocated_bytes;
    uint32_t timer_position; /* in its heap, from 1; 0 if it has no timer */
    bool is_tool;            /* serves a debugger or monitor, outside the seeded order and the virtual clock */
    bool suspended, suspended_by_tool;
    bool permit;         /* Unsafe.park's */
    bool starving;       /* it has lost a monitor so often that the next exit hands the monitor to it */
    bool io_interrupted; /* its next wait for a descriptor ends with EINTR */
    Contention contention;
    VEC(ThreadSpecific) specifics; /* pthread keys of native libraries */
} Coroutine;

/* A thread in `threads`, blocked until its first wake. NULL if there is no room for it. */
Thread *coroutine_new(size_t java_stack_bytes, ThreadBody body, void *argument);
/* Takes the thread out of `threads`. Its memory stays until coroutine_free, since it still runs on its stack. */
void coroutine_retire(Thread *t);
void coroutine_free(Thread *t);
Thread *coroutine_with_id(uint32_t id);
