#include "vm/exec/emitter.h"

#include "vm/classfile/descriptor.h"

#include <string.h>

Kind kind_of_type(char type) { return type == 'L' ? KIND_REFERENCE : type_is_wide(type) ? KIND_WIDE : KIND_NARROW; }

static bool is_settled(const Emitter *e, uint32_t position) {
    return !e->stack[position].is_constant && e->stack[position].reg == stack_register(e, position);
}

static void set_map_bit(Emitter *e, uint32_t reg, bool holds_reference) {
    e->map[reg / 32] = (e->map[reg / 32] & ~(1U << reg % 32)) | (uint32_t)holds_reference << reg % 32;
}

static void set_entry(Emitter *e, uint32_t position, StackEntry entry) {
    e->stack[position] = entry;
    set_map_bit(e, stack_register(e, position), entry.kind == KIND_REFERENCE && is_settled(e, position));
}

void stack_push_settled(Emitter *e, Kind kind) {
    set_entry(e, e->depth, (StackEntry){.kind = kind, .reg = stack_register(e, e->depth)});
    e->depth++;
}

static uint32_t current_references(Emitter *e) {
    uint32_t words = map_words(e), live = stack_register(e, e->depth_at_start);
    uint32_t last_word = e->map[live / 32] & ((1U << live % 32) - 1);
    if (words <= 1) return live == 32 ? e->map[0] : last_word;
    VEC_RESERVE(e->maps, e->maps.count + words);
    uint32_t *map = e->maps.items + e->maps.count;
    for (uint32_t i = 0; i < words; i++) map[i] = i < live / 32 ? e->map[i] : i == live / 32 ? last_word : 0;
    if (!e->maps.count || memcmp(map, map - words, words * sizeof *map) != 0) e->maps.count += words;
    return e->maps.count - words;
}

Insn *emit(Emitter *e, RegisterOp op, uint16_t a, uint16_t b, int32_t imm) {
    InsnInfo info = {op, e->bci, current_references(e)};
    VEC_PUSH(e->info, info);
    VEC_PUSH(e->insns, (Insn){.a = a, .b = b, .imm = imm});
    e->producer = -1;
    return &e->insns.items[e->insns.count - 1];
}

void *emit_data(Emitter *e, size_t bytes) {
    size_t first = e->insns.count;
    for (size_t done = 0; done < bytes; done += sizeof(Insn)) {
        VEC_PUSH(e->info, (InsnInfo){.op = R_DATA, .bci = e->bci});
        VEC_PUSH(e->insns, (Insn){0});
    }
    return e->insns.items + first;
}

Insn *emit_producing(Emitter *e, RegisterOp op, char type, uint16_t b, int32_t imm) {
    Insn *insn = emit(e, op, stack_register(e, e->depth), b, imm);
    stack_push_settled(e, kind_of_type(type));
    e->producer = insn - e->insns.items;
    return insn;
}

static void emit_copy(Emitter *e, uint16_t to, StackEntry from) {
    if (!from.is_constant) {
        if (from.reg != to) emit(e, R_MOVE, to, from.reg, 0);
    } else if (from.constant == (int32_t)from.constant) {
        emit(e, R_CONST, to, 0, (int32_t)from.constant);
    } else {
        emit(e, R_CONST_WIDE, to, 0, 0);
        *(int64_t *)emit_data(e, sizeof from.constant) = from.constant;
    }
}

static void place(Emitter *e, uint32_t position, StackEntry value) {
    emit_copy(e, stack_register(e, position), value);
    set_entry(e, position, (StackEntry){.kind = value.kind, .reg = stack_register(e, position)});
}

void stack_settle(Emitter *e, uint32_t depth) {
    for (uint32_t i = 0; i < depth; i++) place(e, i, e->stack[i]);
}

void stack_settle_constants(Emitter *e, uint32_t count) {
    for (uint32_t i = e->depth - count; i < e->depth; i++)
        if (e->stack[i].is_constant) place(e, i, e->stack[i]);
}

uint16_t stack_pop(Emitter *e) {
    stack_settle_constants(e, 1);
    return e->stack[--e->depth].reg;
}

void emit_call(Emitter *e, RegisterOp op, uint32_t count, char result_type) {
    /* A call may have more arguments than any method, and then fails when it is linked. */
    uint16_t *arguments = ARENA_NEW(e->scratch, uint16_t, count);
    for (uint32_t i = count; i--;) arguments[i] = stack_pop(e);
    CallOperands operands = {.frame_offset = sizeof(Frame) + stack_register(e, e->depth) * sizeof(Value) + e->padding,
                             .count = count,
                             .all = count > INLINE_ARGUMENTS ? e->argument_lists.count : 0};
    memcpy(operands.first, arguments, MIN(count, INLINE_ARGUMENTS) * sizeof *arguments);
    for (uint32_t i = 0; count > INLINE_ARGUMENTS && i < count; i++) VEC_PUSH(e->argument_lists, arguments[i]);
    if (result_type == 'V')
        emit(e, op, stack_register(e, e->depth), 0, 0);
    else
        emit_producing(e, op, result_type, 0, 0);
    *(CallOperands *)emit_data(e, sizeof operands) = operands;
}

void stack_push_constant(Emitter *e, Kind kind, int64_t value) {
    set_entry(e, e->depth++, (StackEntry){.kind = kind, .is_constant = true, .constant = value});
}

void stack_push_local(Emitter *e, uint32_t local, char type) {
    set_entry(e, e->depth++, (StackEntry){.kind = kind_of_type(type), .reg = e->register_of_local[local]});
}

void locals_set(Emitter *e, uint32_t reg, Kind kind) {
    if (kind == KIND_WIDE) kind = KIND_NARROW;
    if (e->locals[reg] == kind) return;
    e->locals[reg] = kind;
    set_map_bit(e, reg, kind == KIND_REFERENCE);
    e->locals_changed = true;
}

uint16_t stack_release_local(Emitter *e, uint32_t local) {
    uint16_t reg = e->register_of_local[local];
    for (uint32_t i = 0; i < e->depth; i++)
        if (!e->stack[i].is_constant && e->stack[i].reg == reg) place(e, i, e->stack[i]);
    return reg;
}

/* A long or double fills one register but two locals, and what the second held must not stay alive. */
static void overwrite_local(Emitter *e, uint32_t local) {
    uint16_t reg = e->register_of_local[local];
    if (reg != NO_REGISTER && e->locals[reg] == KIND_REFERENCE)
        locals_set(e, stack_release_local(e, local), KIND_NARROW);
}

void stack_store(Emitter *e, uint32_t local) {
    StackEntry value = e->stack[--e->depth];
    uint16_t reg = stack_release_local(e, local);
    if (e->producer >= 0 && is_settled(e, e->depth) && e->insns.items[e->producer].a == value.reg)
        e->insns.items[e->producer].a = reg;
    else
        emit_copy(e, reg, value);
    e->producer = -1;
    locals_set(e, reg, value.kind);
    if (value.kind == KIND_WIDE) overwrite_local(e, local + 1);
}

/* How many entries, from `depth` down, fill this many slots. */
static uint32_t entries_in(const Emitter *e, uint32_t depth, uint32_t slots) {
    uint32_t count = 0;
    for (uint32_t filled = 0; filled < slots; count++) filled += e->stack[depth - count - 1].kind == KIND_WIDE ? 2 : 1;
    return count;
}

void stack_drop(Emitter *e, uint32_t slots) {
    e->depth -= entries_in(e, e->depth, slots);
    e->producer = -1;
}

/* Registers from `first_moving` up are being rearranged, so no alias may be left to one of them. */
static void shift(Emitter *e, uint32_t to, uint32_t from, uint16_t first_moving) {
    if (e->stack[from].is_constant || e->stack[from].reg < first_moving)
        set_entry(e, to, e->stack[from]);
    else
        place(e, to, e->stack[from]);
}

void stack_duplicate(Emitter *e, uint32_t slots, uint32_t under_slots) {
    uint32_t copied = entries_in(e, e->depth, slots);
    uint32_t bottom = e->depth - copied - entries_in(e, e->depth - copied, under_slots);
    if (under_slots) {
        uint16_t first_moving = stack_register(e, bottom);
        for (uint32_t i = e->depth; i-- > bottom;) shift(e, i + copied, i, first_moving);
        for (uint32_t i = 0; i < copied; i++) shift(e, bottom + i, e->depth + i, first_moving);
    } else {
        for (uint32_t i = 0; i < copied; i++) set_entry(e, e->depth + i, e->stack[bottom + i]);
    }
    e->depth += copied;
    e->producer = -1;
}
