#include "vm/threads/wait_queue.h"

#include "vm/threads/scheduler.h"

void wait_queue_add(WaitQueue *queue, Waiter *waiter) {
    waiter->queue = queue;
    waiter->next = NULL;
    waiter->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = waiter;
    queue->last = waiter;
}

void wait_queue_remove(Waiter *waiter) {
    WaitQueue *queue = waiter->queue;
    if (!queue) return;
    *(waiter->previous ? &waiter->previous->next : &queue->first) = waiter->next;
    *(waiter->next ? &waiter->next->previous : &queue->last) = waiter->previous;
    waiter->queue = NULL;
}

void wait_queue_wake(Waiter *waiter) {
    wait_queue_remove(waiter);
    scheduler_wake(waiter->thread);
}

void wait_queue_wake_all(WaitQueue *queue) {
    while (queue->first) wait_queue_wake(queue->first);
}

void wait_queue_block(Thread *t, WaitQueue *queue, int64_t deadline) {
    Waiter waiter = {.thread = t};
    wait_queue_add(queue, &waiter);
    scheduler_block(t, deadline);
    wait_queue_remove(&waiter);
}
