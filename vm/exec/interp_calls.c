/* interp_calls.c: handlers that make and leave frames. */
#include "vm/classfile/opcodes.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/exec/code.h"
#include "vm/exec/interp.h"
#include "vm/exec/intrinsics.h"
#include "vm/exec/method_handle.h"
#include "vm/exec/native_call.h"
#include "vm/exec/stack_gate.h"
#include "vm/exec/unwind.h"
#include "vm/loader/member_lookup.h"
#include "vm/memory/heap.h"
#include "vm/threads/monitor.h"

enum { MANY = INLINE_ARGUMENTS + 1, MAX_INTRINSIC_ARGUMENTS = 8 };

ALWAYS_INLINE Frame *callee_frame(const Insn *pc, Frame *frame) {
    return (Frame *)((char *)frame + call_operands(pc)->frame_offset);
}

ALWAYS_INLINE Object *receiver(const Insn *pc, const Frame *frame) {
    return frame->registers[call_operands(pc)->first[0]].l;
}

/* The new frame overlaps the arguments, so they are copied from the last down and the header is written after. */
ALWAYS_INLINE void push_frame(Insn *pc, Frame *frame, Thread *t, Code *code, uint32_t count) {
    Frame *callee = callee_frame(pc, frame);
    const uint16_t *arguments = count < MANY ? call_operands(pc)->first : call_arguments(pc);
    if (count == MANY) count = call_operands(pc)->count;
#pragma GCC unroll 4
    for (uint32_t i = count; i-- > 0;) callee->registers[i] = frame->registers[arguments[i]];
    frame->pc = pc;
    callee->caller = frame;
    callee->code = code;
    if (unlikely(--t->budget < 0))
        op_poll(code->insns, callee, t);
    else
        dispatch(code->insns, callee, t);
}

/* The method is untranslated, or the stack is full or watched. */
__attribute__((noinline)) static void enter_through_gate(Insn *pc, Frame *frame, Thread *t, Method *method) {
    save(pc, frame, t);
    const Class *receiver_class = method_is_static(method) ? NULL : object_class(receiver(pc, frame));
    const Method *resolved = low_to(pc->address);
    if (method->access & ACC_ABSTRACT && resolved->name == method->name)
        lookup_throw_abstract(t, receiver_class, resolved, method);
    if (!t->exception && code_prepare(t, method, receiver_class) &&
        stack_gate_admit(t, callee_frame(pc, frame), method))
        push_frame(pc, frame, t, method->code, MANY);
    else
        op_unwind(pc, frame, t);
}

ALWAYS_INLINE void enter(Insn *pc, Frame *frame, Thread *t, Method *method, uint32_t count) {
    Code *code = method->code;
    if (unlikely((char *)callee_frame(pc, frame) + code->frame_bytes > t->stack_limit))
        enter_through_gate(pc, frame, t, method);
    else
        push_frame(pc, frame, t, code, count);
}

/* HotSpot's invokeinterface reports conflicting defaults as if the receiver had no such method. */
COLD static void fail_selection(Insn *pc, Frame *frame, Thread *t, const Method *method) {
    const Object *self = receiver(pc, frame);
    if (method_bytecode(frame_method(frame)).bytecodes[frame_bci(frame)] == OP_invokeinterface &&
        object_is_instance(self, method->owner) && !exception_pending_is(t, EXC_IllegalAccessError))
        lookup_throw_abstract(t, object_class(self), method, method);
    op_unwind(pc, frame, t);
}

__attribute__((noinline)) static void select_and_enter(Insn *pc, Frame *frame, Thread *t, Method *method) {
    save(pc, frame, t);
    Method *selected = lookup_select(t, object_class(receiver(pc, frame)), method);
    if (selected)
        enter(pc, frame, t, selected, MANY);
    else
        fail_selection(pc, frame, t, method);
}

/* The receiver is not of the expected class. For a virtual call that matters only if it selects another method. */
ALWAYS_INLINE void review_expectation(Insn *pc, RegisterOp op, const Method *selected) {
    const Class *expected = low_to(call_operands(pc)->all);
    if (expected && (op == R_CALL_INTERFACE || expected->vtable[pc->b] != low_from(selected)))
        call_operands(pc)->all = 0;
}

ALWAYS_INLINE void call(Insn *pc, Frame *frame, Thread *t, RegisterOp op, uint32_t count) {
    Method *method = low_to(pc->address);
    const Object *self = receiver(pc, frame);
    if (op != R_CALL_STATIC && unlikely(!self)) return op_throw_null_pointer(pc, frame, t);
    if (op == R_CALL_VIRTUAL) method = low_to(object_class(self)->vtable[pc->b]);
    if (op >= R_CALL_VIRTUAL && count != MANY && unlikely(call_operands(pc)->all != self->klass))
        review_expectation(pc, op, method);
    if (op == R_CALL_INTERFACE) {
        const Selection *cached = selection_slot(self->klass, pc->address);
        if (unlikely(cached->key != selection_key(self->klass, pc->address)))
            return select_and_enter(pc, frame, t, method);
        method = cached->selected;
    }
    enter(pc, frame, t, method, count);
}

#define CALL_WITH(name, count) \
    HANDLER(name##_##count) { call(pc, frame, t, R_##name, count); }
#define CALL_HANDLERS(name) \
    CALL_WITH(name, 0)      \
    CALL_WITH(name, 1)      \
    CALL_WITH(name, 2)      \
    CALL_WITH(name, 3)      \
    CALL_WITH(name, 4)      \
    HANDLER(name) { call(pc, frame, t, R_##name, MANY); }
#define CALL_ROW(name) \
    { op_##name##_0, op_##name##_1, op_##name##_2, op_##name##_3, op_##name##_4, op_##name }

CALL_HANDLERS(CALL_STATIC)
CALL_HANDLERS(CALL_DIRECT)
CALL_HANDLERS(CALL_VIRTUAL)
CALL_HANDLERS(CALL_INTERFACE)

Handler interp_call_handler(RegisterOp op, uint32_t argument_count) {
    static const Handler handlers[][MANY + 1] = {CALL_ROW(CALL_STATIC), CALL_ROW(CALL_DIRECT), CALL_ROW(CALL_VIRTUAL),
                                                 CALL_ROW(CALL_INTERFACE)};
    return handlers[op - R_CALL_STATIC][MIN(argument_count, MANY)];
}

/* invokeBasic runs its receiver's form, and a linkTo method runs its last argument, which may be one of these again.
 * Arguments that the target does not take are copied all the same, and ignored. */
HANDLER(CALL_POLYMORPHIC) {
    Method *method = low_to(pc->address);
    for (uint32_t count = call_operands(pc)->count; method->flags & METHOD_POLYMORPHIC;) {
        if (!method_is_static(method)) {
            if (unlikely(!receiver(pc, frame))) return op_throw_null_pointer(pc, frame, t);
            method = method_handle_entry(receiver(pc, frame));
            continue;
        }
        bool selects = method_handle_linker_selects(method);
        method = member_name_method(frame->registers[call_arguments(pc)[--count]].l);
        if (!method_is_static(method) && unlikely(!receiver(pc, frame))) return op_throw_null_pointer(pc, frame, t);
        if (selects && !(method->flags & METHOD_POLYMORPHIC)) return select_and_enter(pc, frame, t, method);
    }
    enter(pc, frame, t, method, MANY);
}

/* An intrinsic neither blocks nor calls Java, so one place serves all threads. */
static Value intrinsic_arguments[MAX_INTRINSIC_ARGUMENTS], intrinsic_result;

HANDLER(CALL_INTRINSIC) {
    Method *method = low_to(pc->address);
    if (!method_is_static(method) && unlikely(!receiver(pc, frame))) return op_throw_null_pointer(pc, frame, t);
    const uint16_t *arguments = call_arguments(pc);
    for (uint32_t i = call_operands(pc)->count; i--;) intrinsic_arguments[i] = frame->registers[arguments[i]];
    if (likely(intrinsic_functions[pc->b](intrinsic_arguments, &R(a))))
        dispatch(pc + CALL_CELLS, frame, t);
    else
        enter(pc, frame, t, method, MANY);
}

HANDLER(CALL_OBJECT_INIT) {
    if (likely(!object_class(receiver(pc, frame))->has_finalizer)) return dispatch(pc + CALL_CELLS, frame, t);
    save(pc, frame, t);
    next_or_unwind(pc + 1, frame, t, object_register_finalizer(t, receiver(pc, frame)));
}

HANDLER(NATIVE) {
    save(pc, frame, t);
    next_or_unwind(pc + pc->b, frame, t, native_call(t, pc + 1, &R(a)));
}

ALWAYS_INLINE void resume_caller(Frame *callee, Thread *t, Value result, bool has_result) {
    Frame *frame = callee->caller;
    Insn *pc = frame->pc;
    if (has_result) R(a) = result;
    dispatch(pc + CALL_CELLS, frame, t);
}

HANDLER(RETURN) { resume_caller(frame, t, R(b), true); }

HANDLER(RETURN_BOOLEAN) { resume_caller(frame, t, INT_VALUE(R(b).i & 1), true); }

HANDLER(RETURN_VOID) { resume_caller(frame, t, INT_VALUE(0), false); }

HANDLER(RETURN_ANNOUNCED) {
    save(pc, frame, t);
    char type = frame_method(frame)->result_type;
    if (type == 'Z') R(b).bits &= 1;
    if (listeners.frame_exit) listeners.frame_exit(t, &R(b));
    if (!t->exception) return resume_caller(frame, t, R(b), type != 'V');
    unwind_pop_frame(t);
    op_unwind(pc, frame, t);
}

HANDLER(TRY_INTRINSIC) {
    if (intrinsic_functions[pc->b](frame->registers, &intrinsic_result))
        resume_caller(frame, t, intrinsic_result, true);
    else
        next(pc, frame, t);
}

__attribute__((noinline)) static void leave_slowly(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    if (unwind_leave_frame(t)) return next(pc, frame, t);
    unwind_pop_frame(t);
    op_unwind(pc, frame, t);
}

/* b is 1 in a synchronized method. */
HANDLER(LEAVE) {
    if (unlikely(t->reserved_frame == frame)) return leave_slowly(pc, frame, t);
    if (pc->b) {
        bool only_its_own =
            holds_monitor(t, frame) && (t->locks_top - 1 == t->locks || t->locks_top[-2].frame != frame);
        if (unlikely(!only_its_own || !monitor_try_exit(t, t->locks_top[-1].object))) return leave_slowly(pc, frame, t);
    } else if (unlikely(holds_monitor(t, frame))) {
        return leave_slowly(pc, frame, t);
    }
    next(pc, frame, t);
}
