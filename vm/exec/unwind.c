#include "vm/exec/unwind.h"

#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/exec/counters.h"
#include "vm/exec/stack_gate.h"
#include "vm/loader/resolve.h"
#include "vm/threads/monitor.h"

static bool covers(const CatchRange *range, const Frame *frame) {
    uint32_t index = frame->pc - frame->code->insns;
    return index >= range->start && index < range->end;
}

/* If the class cannot be resolved, that error takes the pending exception's place. */
static const Class *catch_class(Thread *t, Class *from, uint16_t index) {
    const Class *klass = resolve_class_if_done(from, index);
    if (klass) return klass;
    HANDLE_SCOPE(t);
    Handle pending = handle_new(t, exception_take(t));
    bool announced = t->exception_announced;
    if (!(klass = resolve_class(t, from, index))) return NULL;
    t->exception = handle_get(pending);
    t->exception_announced = announced;
    return klass;
}

static const CatchRange *find_handler(Thread *t, const Frame *frame) {
    Code *code = frame->code;
    for (uint32_t i = 0; i < code->catch_count; i++) {
        const CatchRange *range = &code->catches[i];
        if (!covers(range, frame)) continue;
        if (!range->catch_type) return range;
        const Class *klass = catch_class(t, code->method->owner, range->catch_type);
        if (klass && object_is_instance(t->exception, klass)) return range;
    }
    return NULL;
}

/* Records of C code, and of frames that have ended, may lie above the frame's own. */
static LockRecord *latest_lock_of(const Thread *t, const Frame *frame) {
    for (LockRecord *end = t->locks_top; end != t->locks && (!end[-1].frame || end[-1].frame >= frame); end--)
        if (end[-1].frame == frame) return end - 1;
    return NULL;
}

bool unwind_leave_frame(Thread *t) {
    const Frame *frame = t->frame;
    uint32_t held = 0;
    for (const LockRecord *lock; (lock = latest_lock_of(t, frame)); held++) monitor_exit(t, lock->object);
    /* An exception may come before a synchronized method has its monitor. */
    uint32_t expected = (frame_method(frame)->access & ACC_SYNCHRONIZED) != 0;
    if (held > expected || (held < expected && !t->exception))
        exception_throw_plain(t, EXC_IllegalMonitorStateException);
    if (t->reserved_frame == frame) stack_gate_end_reserve(t);
    return !t->exception;
}

/* The callee's frame has overwritten the arguments, which the caller's map still takes for references. */
void unwind_pop_frame(Thread *t) {
    Frame *caller = t->frame = t->frame->caller;
    for (uint32_t reg = caller->code->stack_base; reg < caller->code->register_count; reg++)
        caller->registers[reg].bits = 0;
}

static void enter_handler(Thread *t, const CatchRange *handler) {
    Frame *frame = t->frame;
    if (counters) counters_note_catch(t, handler->target_bci);
    frame->pc = &frame->code->insns[handler->target];
    Value *top = &frame->registers[frame->code->stack_base];
    top->l = t->exception;
    if (listeners.exception_caught) listeners.exception_caught(t);
    top->l = exception_take(t);
    t->exception_announced = false;
}

bool unwind_to_handler(Thread *t) {
    Frame left = *t->frame;
    for (; frame_method(t->frame); unwind_pop_frame(t)) {
        if (!t->exception_announced) {
            if (counters) counters_note_throw(t);
            if (listeners.exception_thrown) listeners.exception_thrown(t);
            t->exception_announced = true;
        }
        const CatchRange *handler = find_handler(t, t->frame);
        if (handler) {
            enter_handler(t, handler);
            return true;
        }
        unwind_leave_frame(t);
        if (listeners.frame_exit) listeners.frame_exit(t, NULL);
        left = *t->frame;
    }
    if (listeners.exception_uncaught && frame_method(&left) && !frame_skip_glue(t->frame))
        listeners.exception_uncaught(t, frame_method(&left), frame_bci(&left));
    t->exception_announced = false;
    return false;
}
