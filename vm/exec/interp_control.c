/* interp_control.c: handlers that branch, throw, link and report, and the table of all handlers. */
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/exec/counters.h"
#include "vm/exec/interp.h"
#include "vm/exec/link_site.h"
#include "vm/exec/probe.h"
#include "vm/exec/unwind.h"
#include "vm/threads/scheduler.h"

#define AS_HANDLER(name) op_##name,
#define AS_FAMILY_HANDLER(family, member) op_##family##member,
static const Handler handlers[] = {REGISTER_OPS(AS_HANDLER, AS_FAMILY_HANDLER)};

Handler op_handler(RegisterOp op, const Insn *insn) {
    if (op >= R_CALL_STATIC && op <= R_CALL_INTERFACE) return interp_call_handler(op, call_operands(insn)->count);
    return handlers[op];
}

/* Only a backward jump spends the budget. */
ALWAYS_INLINE void jump(Insn *pc, Frame *frame, Thread *t, int32_t offset) {
    pc = (Insn *)((char *)pc + offset);
    if (offset <= 0 && unlikely(--t->budget < 0))
        op_poll(pc, frame, t);
    else
        dispatch(pc, frame, t);
}

#define BRANCH(name, condition)          \
    HANDLER(name) {                      \
        if (condition)                   \
            jump(pc, frame, t, pc->imm); \
        else                             \
            next(pc, frame, t);          \
    }

/* Written so that a NaN counts as greater. */
#define BRANCHES(prefix, x, y)    \
    BRANCH(prefix##EQ, x == y)    \
    BRANCH(prefix##NE, x != y)    \
    BRANCH(prefix##LT, x < y)     \
    BRANCH(prefix##GE, !(x < y))  \
    BRANCH(prefix##GT, !(x <= y)) \
    BRANCH(prefix##LE, x <= y)

BRANCHES(IF_INT_, R(a).i, R(b).i)
BRANCHES(IF_IMM_, R(a).i, (int16_t)pc->b)
BRANCHES(IF_LONG_, R(a).j, R(b).j)
BRANCHES(IF_FLOAT_, R(a).f, R(b).f)
BRANCHES(IF_DOUBLE_, R(a).d, R(b).d)
BRANCH(IF_NULL, !R(a).l)
BRANCH(IF_NOT_NULL, R(a).l)

HANDLER(GOTO) { jump(pc, frame, t, pc->imm); }

HANDLER(TABLE_SWITCH) {
    const SwitchRow *rows = (const SwitchRow *)(pc + 1);
    uint32_t index = (uint32_t)R(a).i - rows[0].key;
    jump(pc, frame, t, index < pc->b ? rows[index].offset : pc->imm);
}

HANDLER(LOOKUP_SWITCH) {
    const SwitchRow *row = (const SwitchRow *)(pc + 1);
    int32_t key = R(a).i;
    for (uint32_t count = pc->b; count > 1; count -= count / 2)
        if (row[count / 2].key <= key) row += count / 2;
    jump(pc, frame, t, pc->b && row->key == key ? row->offset : pc->imm);
}

HANDLER(DATA) { fatal("ran an instruction's data in %s", frame_method(frame)->name->text); }

HANDLER(NOP) { next(pc, frame, t); }

HANDLER(WARM) {
    if (unlikely(compiler_hold))
        compiler_hold--;
    else if (unlikely(--frame->code->heat <= 0))
        compiler_compile(frame->code);
    next(pc, frame, t);
}

HANDLER(COUNT) {
    counters[pc->imm].count++;
    next(pc, frame, t);
}

HANDLER(outdated) {
    Handler interpreted = op_handler(frame->code->info[pc - frame->code->insns].op, pc);
    if (--frame->code->heat <= 0) compiler_compile(frame->code);
    interpreted(pc, frame, t);
}

HANDLER(EXIT) { save(pc, frame, t); }

HANDLER(poll) {
    save(pc, frame, t);
    if (scheduler_poll(t))
        dispatch(pc, frame, t);
    else
        op_unwind(pc, frame, t);
}

/* A handler may lie before the throw, so going to it counts as a backward jump. */
HANDLER(unwind) {
    if (unwind_to_handler(t)) jump(t->frame->pc, t->frame, t, 0);
}

HANDLER(UNLINKED) {
    save(pc, frame, t);
    Handler linked = link_site(t);
    (linked ? linked : op_unwind)(pc, frame, t);
}

HANDLER(PROBE) {
    save(pc, frame, t);
    if (unlikely(frame->code != frame_method(frame)->code)) probe_catch_up(frame);
    if (listeners.probe) listeners.probe(t);
    if (!t->exception) t->was_refused = false; /* the listener met a limit, and the program did not */
    if (unlikely(frame->code != frame_method(frame)->code)) probe_catch_up(frame);
    next_or_unwind(frame->pc, frame, t, !t->exception);
}

HANDLER(THROW) {
    if (!R(b).l) return op_throw_null_pointer(pc, frame, t);
    save(pc, frame, t);
    exception_set(t, R(b).l);
    op_unwind(pc, frame, t);
}

HANDLER(throw_null_pointer) {
    save(pc, frame, t);
    exception_throw_plain(t, EXC_NullPointerException);
    op_unwind(pc, frame, t);
}

HANDLER(throw_division_by_zero) {
    save(pc, frame, t);
    exception_throw(t, EXC_ArithmeticException, "/ by zero");
    op_unwind(pc, frame, t);
}

HANDLER(throw_bad_index) {
    save(pc, frame, t);
    exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", R(c).i,
                    R(b).l->length);
    op_unwind(pc, frame, t);
}
