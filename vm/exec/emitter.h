/* emitter.h: the state of one translation: the instructions so far, and what each register holds.
 * E1. A value on the operand stack costs no instruction until it must: it may be a constant, or an alias of a local
 *     or of a lower stack entry that is in its own register.
 * E2. Between blocks, every entry is in its own register.
 * E3. An instruction's reference map covers the stack as it was when its bytecode began. */
#pragma once

#include "vm/base/vec.h"
#include "vm/exec/counters.h"
#include "vm/exec/ops.h"

/* KIND_RETURN_ADDRESS + n is the return address of subroutine call n. */
typedef uint16_t Kind;
enum { KIND_NARROW, KIND_WIDE, KIND_REFERENCE, KIND_RETURN_ADDRESS };

enum { NO_REGISTER = UINT16_MAX };

typedef struct {
    Kind kind;
    bool is_constant;
    uint16_t reg;
    int64_t constant;
} StackEntry;

typedef struct {
    Method *method;
    Arena *scratch;
    CodeAttribute bytecode;
    uint32_t bci;
    MethodCounters counters;
    bool *starts_statement; /* by counter: a line that begins with nothing on the stack */
    bool probed;            /* some bytecode has a probe of its own */

    uint16_t *register_of_local, *local_of_register;
    uint32_t local_count, register_count;
    uint32_t padding; /* bytes for locals that are declared and never used */
    Kind *locals, *argument_kinds;
    uint32_t *map; /* the registers that hold references; stale above the stack's top */
    bool locals_changed;
    StackEntry *stack;
    uint32_t depth, depth_at_start;
    int64_t producer; /* the last instruction, if it made the top entry and could as well write to a local; else -1 */

    VEC(Insn) insns;
    VEC(InsnInfo) info;
    VEC(uint32_t) maps;
    VEC(uint16_t) argument_lists;
    VEC(CatchRange) catches;
} Emitter;

Kind kind_of_type(char type);
static inline uint16_t stack_register(const Emitter *e, uint32_t position) { return e->local_count + position; }
static inline uint32_t map_words(const Emitter *e) { return (e->register_count + 31) / 32; }

/* The result is valid until the next instruction is emitted. */
Insn *emit(Emitter *e, RegisterOp op, uint16_t a, uint16_t b, int32_t imm);
/* Zeroed cells for the last instruction's own use. */
void *emit_data(Emitter *e, size_t bytes);
/* An instruction whose result becomes the top entry. */
Insn *emit_producing(Emitter *e, RegisterOp op, char type, uint16_t b, int32_t imm);
/* A call of the top `count` entries, which its result replaces. */
void emit_call(Emitter *e, RegisterOp op, uint32_t count, char result_type);
static inline int32_t third_operand(uint16_t c) { return c; }

void stack_push_settled(Emitter *e, Kind kind); /* a value that is in its own register */
void stack_push_constant(Emitter *e, Kind kind, int64_t value);
void stack_push_local(Emitter *e, uint32_t local, char type);
static inline StackEntry *stack_top(const Emitter *e) { return &e->stack[e->depth - 1]; }
uint16_t stack_pop(Emitter *e); /* a register that holds the value */
void stack_store(Emitter *e, uint32_t local);
/* Before an instruction that writes to this local. Returns its register. */
uint16_t stack_release_local(Emitter *e, uint32_t local);
/* Puts the lowest `depth` entries in their own registers. */
void stack_settle(Emitter *e, uint32_t depth);
/* Gives a register to each constant among the top `count` entries. */
void stack_settle_constants(Emitter *e, uint32_t count);
/* These count in the JVM's slots, of which a long or double takes two. */
void stack_drop(Emitter *e, uint32_t slots);
void stack_duplicate(Emitter *e, uint32_t slots, uint32_t under_slots);
void locals_set(Emitter *e, uint32_t reg, Kind kind);
