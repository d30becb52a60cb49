#include "vm/threads/timers.h"

#include "vm/threads/coroutine.h"

static bool is_before(const Timer *a, const Timer *b) {
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->sequence < b->sequence;
}

static void place(Timers *timers, size_t index, Timer timer) {
    timers->heap.items[index] = timer;
    timer.thread->coroutine->timer_position = index + 1;
}

/* Puts a timer into the heap, starting from a hole. */
static void settle(Timers *timers, size_t hole, Timer timer) {
    Timer *heap = timers->heap.items;
    for (; hole > 0 && is_before(&timer, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        place(timers, hole, heap[(hole - 1) / 2]);
    for (size_t child; (child = 2 * hole + 1) < timers->heap.count; hole = child) {
        if (child + 1 < timers->heap.count && is_before(&heap[child + 1], &heap[child])) child++;
        if (!is_before(&heap[child], &timer)) break;
        place(timers, hole, heap[child]);
    }
    place(timers, hole, timer);
}

void timers_add(Timers *timers, Thread *t, int64_t deadline) {
    Timer timer = {deadline, timers->sequence++, t};
    VEC_PUSH(timers->heap, timer);
    settle(timers, timers->heap.count - 1, timer);
}

void timers_cancel(Timers *timers, Thread *t) {
    size_t position = t->coroutine->timer_position;
    if (!position) return;
    t->coroutine->timer_position = 0;
    Timer last = VEC_POP(timers->heap);
    if (last.thread != t) settle(timers, position - 1, last);
}
