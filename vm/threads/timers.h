/* timers.h: a heap of threads by deadline. Equal deadlines keep the order in which they were set. */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/types.h"

typedef struct {
    int64_t deadline;
    uint64_t sequence;
    Thread *thread;
} Timer;

/* Zeroed, it is empty. A thread has at most one timer. */
typedef struct {
    VEC(Timer) heap;
    uint64_t sequence;
} Timers;

void timers_add(Timers *timers, Thread *t, int64_t deadline);
void timers_cancel(Timers *timers, Thread *t); /* it need not have one */
static inline const Timer *timers_first(const Timers *timers) { return timers->heap.count ? timers->heap.items : NULL; }
