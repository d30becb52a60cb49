/* wait_queue.h: threads that wait for one thing, oldest first. Zeroed, a queue is empty. */
#pragma once

#include "vm/core/types.h"

/* Lives on the C stack of its thread. */
typedef struct Waiter {
    Thread *thread;
    uintptr_t tag;           /* what exactly it waits for, where a queue serves several things */
    struct WaitQueue *queue; /* NULL once it has been taken out */
    struct Waiter *next, *previous;
} Waiter;

typedef struct WaitQueue {
    Waiter *first, *last;
} WaitQueue;

void wait_queue_add(WaitQueue *queue, Waiter *waiter);
void wait_queue_remove(Waiter *waiter); /* it need not be in one */

/* These take waiters out and make them ready. They never switch. */
void wait_queue_wake(Waiter *waiter);
void wait_queue_wake_all(WaitQueue *queue);

/* Joins the queue for one scheduler_block. */
void wait_queue_block(Thread *t, WaitQueue *queue, int64_t deadline);
