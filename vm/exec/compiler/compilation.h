/* compilation.h: what the parts of the baseline compiler share.
 * C1. Machine code is one more kind of Handler: it is entered by a jump, with the frame in RSI and the thread in RDX,
 *     and it leaves by one. No return address ever points into it.
 * C2. Every result is stored in the frame at once. Machine registers only hold copies, so at any instruction the code
 *     can leave the rest to the interpreter, which does all that is rare: throwing, linking, collecting, switching.
 * C3. An inlined call has no frame. If anything in it needs the interpreter, the whole call is made again for real,
 *     so nothing that can fail may follow a side effect. */
#pragma once

#include "vm/core/thread.h"
#include "vm/exec/compiler/assembler.h"
#include "vm/exec/ops.h"

/* RAX, RCX and RDI are scratch. */
#define FRAME RSI
#define THREAD RDX
#define INLINED_CALLS R15
#define IN_THREAD(member) at(THREAD, offsetof(Thread, member))

/* A register of the interpreter, as its distance from the frame. 0 is none. */
typedef int32_t Slot;

enum { CACHED_INTEGERS = 8, CACHED_FLOATS = 8, REMEMBERED_OBJECTS = 6 };

/* What holds on every path to a point in the code. */
typedef struct {
    union {
        struct {
            Slot integers[CACHED_INTEGERS], floats[CACHED_FLOATS]; /* what each machine register is a copy of */
            Slot non_null[REMEMBERED_OBJECTS];
            Slot unfinalizable; /* a new object whose class has no finalizer */
        };
        Slot slots[CACHED_INTEGERS + CACHED_FLOATS + REMEMBERED_OBJECTS + 1];
    };
    bool reachable;
    bool has_side_effect; /* on some path through the inlined call */
} Knowledge;

typedef struct {
    Knowledge knowledge;
    size_t position;  /* of its code, once `placed` */
    size_t last_jump; /* jumps that wait for it are chained through their own offsets */
    bool placed, is_entry;
} Label;

/* The method being compiled, or a call inlined in it. */
typedef struct Scope {
    const struct Scope *outer;
    const Code *code;
    Slot *slots;           /* by register; NULL for the outermost scope */
    Label **labels;        /* by instruction */
    Slot result, free;     /* where its result goes; where room starts for the calls that it makes */
    uint32_t frame_offset; /* that its frame would have */
    Label *done;
} Scope;

typedef struct {
    size_t jump;
    const Insn *pc;
    Handler handler;
} Exit;

typedef struct {
    Assembler *a;
    Arena *scratch;
    Scope *scope;
    const Insn *pc; /* of the outermost scope */
    Knowledge now;
    size_t last_label; /* where the latest was placed */
    uint32_t clock, integer_used[CACHED_INTEGERS], float_used[CACHED_FLOATS], next_non_null;
    VEC(Exit) exits;
    struct {
        uint32_t instructions, calls, stack_bytes;
        int32_t counts[8]; /* counters that are still to be raised */
        uint32_t count_total;
        bool abandoned;
    } inlining;
} Compilation;

static inline Slot slot_of(const Compilation *c, uint32_t reg) {
    return c->scope->slots ? c->scope->slots[reg] : (Slot)(sizeof(Frame) + reg * sizeof(Value));
}
static inline Slot argument(const Compilation *c, const Insn *call, uint32_t index) {
    return slot_of(c, call_arguments(call)[index]);
}
static inline RegisterOp op_at(const Code *code, const Insn *pc) { return code->info[pc - code->insns].op; }

/* knowledge.c. A register that one of these gives stays as it is for the next few. */
Register use_integer(Compilation *c, Slot slot); /* or a reference, or the bits of anything */
Register use_float(Compilation *c, Slot slot);
Register use_object(Compilation *c, Slot slot); /* exits if it is null */
Register spare_integer(Compilation *c);
Register spare_float(Compilation *c);
void define_integer(Compilation *c, Slot slot, Register spare);
void define_float(Compilation *c, Slot slot, Register spare);
void define_copy(Compilation *c, Slot to, Slot from);
void know_non_null(Compilation *c, Slot slot);
void forget_slots_from(Compilation *c, Slot first);
/* Calls C with RDI and RCX as its arguments. Afterwards the flags tell whether it returned false. */
void call_predicate(Compilation *c, const void *function);

/* control.c */
void label_jump(Compilation *c, Flags condition, Label *label);
void label_place(Compilation *c, Label *label);
/* Leaves the current instruction to the interpreter. */
void exit_if(Compilation *c, Flags condition);
void exit_to(Compilation *c, Flags condition, const Insn *pc, Handler handler);
/* The same for good: the interpreter goes on at `next`, which is made an entry. An inlined call cannot do this. */
void leave_to_interpreter(Compilation *c, const Insn *next);
void make_entry(Compilation *c, const Insn *pc);
void flush_counts(Compilation *c); /* before paths part or join */
void compile_scope(Compilation *c);
void compile_exits(Compilation *c);

/* These return false for an instruction that is not theirs, or that they leave to the interpreter. */
bool compile_arithmetic(Compilation *c, RegisterOp op, const Insn *pc);
bool compile_object_access(Compilation *c, RegisterOp op, const Insn *pc);
bool compile_call_or_return(Compilation *c, RegisterOp op, const Insn *pc);
/* A call of an intrinsic that is shorter than a call to C. */
bool compile_short_intrinsic(Compilation *c, const Insn *pc);
