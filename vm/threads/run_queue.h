/* run_queue.h: the threads that are ready to run. Zeroed, it is empty. */
#pragma once

#include "vm/core/types.h"

typedef struct {
    Thread **ring;
    size_t head, count, capacity;
} RunQueue;

void run_queue_add(RunQueue *queue, Thread *t);
/* Removes the thread at this distance from the front, whose place the front one takes. */
Thread *run_queue_take(RunQueue *queue, size_t position);
