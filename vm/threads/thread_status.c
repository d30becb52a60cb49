#include "vm/threads/thread_status.h"

#include "vm/core/known.h"
#include "vm/threads/scheduler.h"

bool thread_status_timed;

ThreadStatus thread_status(const Thread *t) {
    return t->object ? (ThreadStatus)FIELD(int32_t, t->object, known.thread_status) : STATUS_RUNNABLE;
}

void thread_status_set(Thread *t, ThreadStatus status) {
    if (t->object) FIELD(int32_t, t->object, known.thread_status) = status;
}

bool thread_status_is_in_native(const Thread *t) {
    const Frame *frame = frame_skip_glue(t->frame);
    return thread_status(t) == STATUS_RUNNABLE && frame && frame_method(frame)->access & ACC_NATIVE;
}

StatusChange thread_status_begin(Thread *t, ThreadStatus status) {
    Contention *contention = &t->coroutine->contention;
    ++*(status == STATUS_BLOCKED ? &contention->blocked_count : &contention->waited_count);
    StatusChange change = {thread_status(t), status, thread_status_timed ? clock_now() : 0};
    thread_status_set(t, status);
    return change;
}

void thread_status_end(Thread *t, StatusChange change) {
    Contention *contention = &t->coroutine->contention;
    int64_t *total = change.during == STATUS_BLOCKED ? &contention->blocked_nanos : &contention->waited_nanos;
    if (change.since) *total += clock_now() - change.since;
    thread_status_set(t, change.before);
}

bool thread_status_is_interrupted(const Thread *t) {
    return t->object && FIELD(uint8_t, t->object, known.thread_interrupted);
}

bool thread_status_take_interrupt(Thread *t) {
    if (!thread_status_is_interrupted(t)) return false;
    FIELD(uint8_t, t->object, known.thread_interrupted) = false;
    return true;
}

bool thread_status_wait_is_over(const Thread *t, int64_t deadline) {
    return thread_status_is_interrupted(t) || (deadline != CLOCK_NEVER && scheduler_now(t) >= deadline);
}
