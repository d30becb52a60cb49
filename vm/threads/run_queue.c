#include "vm/threads/run_queue.h"

#include <stdlib.h>

static Thread **slot(const RunQueue *queue, size_t position) {
    return &queue->ring[(queue->head + position) & (queue->capacity - 1)];
}

static void grow(RunQueue *queue) {
    RunQueue larger = {.count = queue->count, .capacity = MAX(2 * queue->capacity, 8)};
    larger.ring = checked_calloc(larger.capacity, sizeof *larger.ring);
    for (size_t i = 0; i < queue->count; i++) larger.ring[i] = *slot(queue, i);
    free(queue->ring);
    *queue = larger;
}

void run_queue_add(RunQueue *queue, Thread *t) {
    if (queue->count == queue->capacity) grow(queue);
    *slot(queue, queue->count++) = t;
}

Thread *run_queue_take(RunQueue *queue, size_t position) {
    Thread *taken = *slot(queue, position);
    *slot(queue, position) = *slot(queue, 0);
    queue->head++;
    queue->count--;
    return taken;
}
