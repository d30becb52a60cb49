/* interp.h: what the handlers of the interpreter share. Each ends by a jump to the next, so `pc`, `frame` and `t` stay
 * in machine registers. For the compiler to make that jump, a handler never takes the address of a local variable. */
#pragma once

#include "vm/core/thread.h"
#include "vm/exec/ops.h"

#define HANDLER(name) __attribute__((visibility("hidden"))) void op_##name(Insn *pc, Frame *frame, Thread *t)

#define AS_DECLARATION(name) HANDLER(name);
#define AS_FAMILY_DECLARATION(family, member) HANDLER(family##member);
REGISTER_OPS(AS_DECLARATION, AS_FAMILY_DECLARATION)

/* Where handlers go when they cannot go on. */
HANDLER(poll);     /* the budget is spent; `pc` has not run yet */
HANDLER(unwind);   /* t->frame has an exception pending */
HANDLER(outdated); /* machine code has met what it was not compiled for */
HANDLER(throw_null_pointer);
HANDLER(throw_division_by_zero);
HANDLER(throw_bad_index);

/* Calls come in versions for 0 to INLINE_ARGUMENTS arguments, and one for more. */
Handler interp_call_handler(RegisterOp op, uint32_t argument_count);

/* The register that an operand names. Results fill all 64 bits, since a narrower store would stall the next copy. */
#define R(operand) (frame->registers[pc->operand])

/* Before anything that may GC or look at the stack. */
ALWAYS_INLINE void save(Insn *pc, Frame *frame, Thread *t) {
    frame->pc = pc;
    t->frame = frame;
}

ALWAYS_INLINE void dispatch(Insn *pc, Frame *frame, Thread *t) {
#ifdef SPILLWAY_INSTRUMENTED /* Counters and sanitizers undo tail calls, so handlers return to compiler_run_until. */
    save(pc, frame, t);
#else
    pc->run(pc, frame, t);
#endif
}

ALWAYS_INLINE void next(Insn *pc, Frame *frame, Thread *t) { dispatch(pc + 1, frame, t); }

ALWAYS_INLINE void next_or_unwind(Insn *pc, Frame *frame, Thread *t, bool succeeded) {
    if (likely(succeeded))
        next(pc, frame, t);
    else
        op_unwind(pc, frame, t);
}

/* Whether the monitor that was entered last is this frame's. */
ALWAYS_INLINE bool holds_monitor(const Thread *t, const Frame *frame) {
    return t->locks_top != t->locks && t->locks_top[-1].frame == frame;
}
