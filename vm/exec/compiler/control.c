/* control.c: walks a scope's instructions, and compiles labels, branches and exits to the interpreter. */
#include "vm/exec/compiler/compilation.h"
#include "vm/exec/counters.h"
#include "vm/exec/interp.h"
#include "vm/exec/probe.h"

#include <string.h>

static Label *label_of(Compilation *c, const Insn *pc) {
    Label **label = &c->scope->labels[pc - c->scope->code->insns];
    if (!*label) *label = ARENA_NEW(c->scratch, Label, 1);
    return *label;
}

void make_entry(Compilation *c, const Insn *pc) { label_of(c, pc)->is_entry = true; }

static void merge(Knowledge *into, const Knowledge *path) {
    if (!path->reachable) return;
    if (!into->reachable) *into = *path;
    for (size_t i = 0; i < COUNT_OF(into->slots); i++)
        if (into->slots[i] != path->slots[i]) into->slots[i] = 0;
    into->has_side_effect |= path->has_side_effect;
}

void label_jump(Compilation *c, Flags condition, Label *label) {
    size_t jump = asm_jump(c->a, condition);
    asm_set_target(c->a, jump, label->placed ? label->position : label->last_jump);
    label->last_jump = jump;
    merge(&label->knowledge, &c->now);
    if (condition == ALWAYS) c->now.reachable = false;
}

void label_place(Compilation *c, Label *label) {
    for (size_t jump = label->last_jump; jump;) {
        int32_t to_earlier;
        memcpy(&to_earlier, c->a->items + jump - sizeof to_earlier, sizeof to_earlier);
        asm_land(c->a, jump);
        jump += to_earlier;
    }
    label->placed = true;
    label->position = c->last_label = c->a->count;
    merge(&c->now, &label->knowledge);
    if (label->is_entry) c->now = (Knowledge){.reachable = true};
}

void exit_to(Compilation *c, Flags condition, const Insn *pc, Handler handler) {
    if (c->scope->outer && c->now.has_side_effect) c->inlining.abandoned = true;
    Exit exit = {asm_jump(c->a, condition), pc, handler};
    VEC_PUSH(c->exits, exit);
    if (condition == ALWAYS) c->now.reachable = false;
}

void exit_if(Compilation *c, Flags condition) {
    exit_to(c, condition, c->pc, c->scope->outer ? op_outdated : op_handler(op_at(c->scope->code, c->pc), c->pc));
}

static void jump_to_handler(Compilation *c, const Insn *pc, Handler handler) {
    asm_constant(c->a, RDI, (uintptr_t)pc);
    asm_far(c->a, EXT_JUMP, handler);
}

void leave_to_interpreter(Compilation *c, const Insn *next) {
    const Code *code = c->scope->code;
    c->now.reachable = false;
    if (c->scope->outer) {
        c->inlining.abandoned = true;
        return;
    }
    jump_to_handler(c, c->pc, op_handler(op_at(code, c->pc), c->pc));
    if (next < code->insns + code->insn_count) make_entry(c, next);
}

void compile_exits(Compilation *c) {
    size_t position = 0;
    FOR_EACH (exit, c->exits) {
        if (exit == c->exits.items || exit->pc != exit[-1].pc || exit->handler != exit[-1].handler) {
            position = c->a->count;
            jump_to_handler(c, exit->pc, exit->handler);
        }
        asm_set_target(c->a, exit->jump, position);
    }
}

static const Insn *target_of(const Insn *pc, int32_t offset) { return (const Insn *)((const char *)pc + offset); }

static void branch(Compilation *c, Flags condition, const Insn *pc, int32_t offset) {
    Label *label = label_of(c, target_of(pc, offset));
    if (offset > 0) return label_jump(c, condition, label);
    if (c->scope->outer) c->inlining.abandoned = true;
    size_t not_taken = condition == ALWAYS ? 0 : asm_jump(c->a, condition ^ 1);
    asm_immediate(c->a, X_SUB, IN_THREAD(budget), 1);
    if (label->is_entry) {
        label_jump(c, IF_NOT_NEGATIVE, label);
    } else { /* only subroutines go back to what is no loop's start */
        exit_to(c, IF_NOT_NEGATIVE, target_of(pc, offset), op_outdated);
    }
    jump_to_handler(c, target_of(pc, offset), op_poll);
    if (not_taken)
        asm_land(c->a, not_taken);
    else
        c->now.reachable = false;
}

static void branch_on_floats(Compilation *c, Condition condition, uint32_t compare, const Insn *pc) {
    /* With the operands swapped, an unordered result reads as "greater". */
    static const Flags flags[] = {IF_EQUAL, IF_NOT_EQUAL, IF_ABOVE, IF_BELOW_OR_EQUAL, IF_BELOW, IF_ABOVE_OR_EQUAL};
    Register left = use_float(c, slot_of(c, pc->a)), right = use_float(c, slot_of(c, pc->b));
    asm_op(c->a, compare, right, in_register(left));
    if (condition == CONDITION_NE) branch(c, IF_UNORDERED, pc, pc->imm);
    size_t unordered = condition == CONDITION_EQ ? asm_jump(c->a, IF_UNORDERED) : 0;
    branch(c, flags[condition], pc, pc->imm);
    if (unordered) asm_land(c->a, unordered);
}

static void branch_on_integers(Compilation *c, RegisterOp op, const Insn *pc) {
    static const Flags flags[] = {IF_EQUAL, IF_NOT_EQUAL, IF_LESS, IF_GREATER_OR_EQUAL, IF_GREATER, IF_LESS_OR_EQUAL};
    Register left = use_integer(c, slot_of(c, pc->a));
    if (op >= R_IF_IMM_EQ && op <= R_IF_IMM_LE)
        asm_immediate(c->a, X_CMP, in_register(left), (int16_t)pc->b);
    else
        asm_op(c->a, (op >= R_IF_LONG_EQ ? WIDE : 0) | X_CMP, left, in_register(use_integer(c, slot_of(c, pc->b))));
    branch(c, flags[(op - R_IF_INT_EQ) % COUNT_OF(flags)], pc, pc->imm);
}

static void search_cases(Compilation *c, Register key, const Insn *pc, const SwitchRow *rows, uint32_t count) {
    enum { LINEAR_CASES = 3 };
    while (count > LINEAR_CASES) {
        uint32_t half = count / 2;
        asm_immediate(c->a, X_CMP, in_register(key), rows[half].key);
        size_t upper = asm_jump(c->a, IF_GREATER_OR_EQUAL);
        search_cases(c, key, pc, rows, half);
        asm_land(c->a, upper);
        c->now.reachable = true;
        rows += half;
        count -= half;
    }
    for (uint32_t i = 0; i < count; i++) {
        asm_immediate(c->a, X_CMP, in_register(key), rows[i].key);
        branch(c, IF_EQUAL, pc, rows[i].offset);
    }
    branch(c, ALWAYS, pc, pc->imm);
}

static bool compile_branch(Compilation *c, RegisterOp op, const Insn *pc) {
    switch (op) {
    case R_IF_INT_EQ ... R_IF_LONG_LE: branch_on_integers(c, op, pc); break;
    case R_IF_FLOAT_EQ ... R_IF_FLOAT_LE: branch_on_floats(c, op - R_IF_FLOAT_EQ, X_COMPARE_SINGLE, pc); break;
    case R_IF_DOUBLE_EQ ... R_IF_DOUBLE_LE: branch_on_floats(c, op - R_IF_DOUBLE_EQ, X_COMPARE_DOUBLE, pc); break;
    case R_IF_NULL ... R_IF_NOT_NULL: {
        Register object = use_integer(c, slot_of(c, pc->a));
        asm_op(c->a, WIDE | X_TEST, object, in_register(object));
        branch(c, op == R_IF_NULL ? IF_EQUAL : IF_NOT_EQUAL, pc, pc->imm);
        if (op == R_IF_NULL) know_non_null(c, slot_of(c, pc->a));
        break;
    }
    case R_GOTO: branch(c, ALWAYS, pc, pc->imm); break;
    case R_TABLE_SWITCH ... R_LOOKUP_SWITCH:
        search_cases(c, use_integer(c, slot_of(c, pc->a)), pc, (const SwitchRow *)(pc + 1), pc->b);
        break;
    default: return false;
    }
    return true;
}

void flush_counts(Compilation *c) {
    for (; c->inlining.count_total; c->now.has_side_effect = true) {
        asm_constant(c->a, RAX, (uintptr_t)&counters[c->inlining.counts[--c->inlining.count_total]].count);
        asm_immediate(c->a, WIDE | X_ADD, at(RAX, 0), 1);
    }
}

/* In an inlined call, counting is put off for as long as the code runs straight, since it is a side effect. */
static void count(Compilation *c, const Insn *pc) {
    c->inlining.counts[c->inlining.count_total++] = pc->imm;
    if (!c->scope->outer || c->inlining.count_total == COUNT_OF(c->inlining.counts)) flush_counts(c);
}

static void compile_instruction(Compilation *c, RegisterOp op, const Insn *pc, const Insn *next) {
    if (op == R_NOP || op == R_WARM || (op == R_PROBE && probe_are_idle_in(c->scope->code->method))) return;
    if (op == R_COUNT) return count(c, pc);
    if (op >= R_IF_INT_EQ && op <= R_LOOKUP_SWITCH) flush_counts(c);
    /* It has never run, so what follows it is left until it has. */
    if (op == R_UNLINKED) {
        c->inlining.count_total = 0; /* the real call will count these */
        return exit_to(c, ALWAYS, c->pc, op_outdated);
    }
    if (!compile_branch(c, op, pc) && !compile_arithmetic(c, op, pc) && !compile_object_access(c, op, pc) &&
        !compile_call_or_return(c, op, pc))
        leave_to_interpreter(c, next);
}

void compile_scope(Compilation *c) {
    const Scope *scope = c->scope;
    const Insn *end = scope->code->insns + scope->code->insn_count;
    for (const Insn *pc = scope->code->insns, *next; pc < end && !c->inlining.abandoned; pc = next) {
        for (next = pc + 1; next < end && op_at(scope->code, next) == R_DATA;) next++;
        RegisterOp op = op_at(scope->code, pc);
        if (!scope->outer) c->pc = pc;
        if (!scope->outer && op == R_WARM) make_entry(c, pc);
        Label *label = scope->labels[pc - scope->code->insns];
        if (label) {
            flush_counts(c);
            label_place(c, label);
        }
        if (c->now.reachable) compile_instruction(c, op, pc, next);
    }
}
