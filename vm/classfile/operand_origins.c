#include "vm/classfile/operand_origins.h"

#include "vm/classfile/descriptor.h"

#include <string.h>

enum { MAX_STORED_SLOTS = 1000000 };

typedef struct {
    Arena *arena;
    const ClassFile *file;
    OperandOrigins **before;
    OperandOrigins *state;
    uint32_t stored_slots;
    bool reached_more;
} Analysis;

static uint32_t slots_of(char type) { return type == 'V' ? 0 : 1 + type_is_wide(type); }

static uint32_t slots_of_letters(const char *letters) {
    uint32_t slots = 0;
    while (*letters && *letters != '>') slots += slots_of(*letters++);
    return slots;
}

uint32_t operand_slots_popped(const ClassFile *file, const Bytecode *instruction) {
    Opcode opcode = instruction->opcode;
    switch (opcode) {
    case OP_pop ... OP_pop2: return 1 + opcode - OP_pop;
    case OP_getfield: return 1;
    case OP_putstatic:
    case OP_putfield: return slots_of(*classfile_descriptor_of(file, instruction->operand)) + (opcode == OP_putfield);
    case OP_invokevirtual ... OP_invokedynamic:
        return descriptor_parameter_slots(classfile_descriptor_of(file, instruction->operand)) +
               (opcode != OP_invokestatic && opcode != OP_invokedynamic);
    case OP_multianewarray: return instruction->extra;
    default: return *opcode_info[opcode].effect == '?' ? 0 : slots_of_letters(opcode_info[opcode].effect);
    }
}

static uint32_t slots_pushed(const ClassFile *file, const Bytecode *instruction) {
    switch (instruction->opcode) {
    case OP_ldc:
    case OP_jsr:
    case OP_multianewarray: return 1;
    case OP_ldc2_w: return 2;
    case OP_getstatic:
    case OP_getfield: return slots_of(*classfile_descriptor_of(file, instruction->operand));
    case OP_invokevirtual ... OP_invokedynamic:
        return slots_of(*descriptor_result(classfile_descriptor_of(file, instruction->operand)));
    default: {
        const char *arrow = strchr(opcode_info[instruction->opcode].effect, '>');
        return arrow ? slots_of_letters(arrow + 1) : 0;
    }
    }
}

static void duplicate(OperandOrigins *state, uint32_t copied, uint32_t skipped) {
    int32_t *start = state->origins + state->count - copied - skipped;
    memmove(start + copied, start, (copied + skipped) * sizeof *start);
    memcpy(start, state->origins + state->count, copied * sizeof *start);
    state->count += copied;
}

static void apply(const Analysis *a, const Bytecode *instruction, uint32_t bci) {
    OperandOrigins *state = a->state;
    Opcode opcode = instruction->opcode;
    if (opcode >= OP_dup && opcode <= OP_dup2_x2) {
        duplicate(state, 1 + (opcode - OP_dup) / 3, (opcode - OP_dup) % 3);
    } else if (opcode == OP_swap) {
        duplicate(state, 1, 1);
        state->count--;
    } else if (opcode != OP_checkcast) {
        state->count -= operand_slots_popped(a->file, instruction);
        for (uint32_t i = slots_pushed(a->file, instruction); i--;) state->origins[state->count++] = (int32_t)bci;
    }
    if (opcode >= OP_istore && opcode <= OP_astore && instruction->operand < TRACKED_LOCALS)
        state->written_locals |= (opcode == OP_lstore || opcode == OP_dstore ? 3ULL : 1ULL) << instruction->operand;
}

static size_t state_bytes(uint32_t slots) { return sizeof(OperandOrigins) + slots * sizeof(int32_t); }

static void flow_to(Analysis *a, uint32_t bci) {
    OperandOrigins *state = a->state, *old = a->before[bci];
    if (old) {
        for (uint32_t i = 0; i < state->count; i++)
            if (state->origins[i] != old->origins[i]) state->origins[i] = ORIGIN_UNKNOWN;
        state->written_locals |= old->written_locals;
    } else {
        a->before[bci] = arena_alloc(a->arena, state_bytes(state->count));
        a->stored_slots += state->count;
        a->reached_more = true;
    }
    memcpy(a->before[bci], state, state_bytes(state->count));
}

static void step(Analysis *a, const Bytecode *instruction, uint32_t bci) {
    Opcode opcode = instruction->opcode;
    memcpy(a->state, a->before[bci], state_bytes(a->before[bci]->count));
    apply(a, instruction, bci);
    if (bytecode_falls_through(opcode)) flow_to(a, bci + instruction->length);
    OperandFormat format = opcode_info[opcode].format;
    if (format == FMT_BRANCH16 || format == FMT_SWITCH) flow_to(a, instruction->operand);
    for (int32_t i = 0; format == FMT_SWITCH && i < instruction->extra && a->stored_slots <= MAX_STORED_SLOTS; i++)
        flow_to(a, bytecode_switch_case(instruction, bci, i).target);
}

OperandOrigins **operand_origins_find(Arena *arena, const ClassFile *file, const CodeAttribute *code, uint32_t goal) {
    Analysis a = {.arena = arena, .file = file, .before = ARENA_NEW(arena, OperandOrigins *, code->length + 1)};
    a.state = arena_alloc(arena, state_bytes(code->max_stack + 1));
    flow_to(&a, 0);
    a.state->count = 1;
    a.state->origins[0] = ORIGIN_UNKNOWN;
    for (uint32_t i = 0; i < code->handler_count; i++) flow_to(&a, classfile_handler(code, i).target);
    while (a.reached_more) {
        a.reached_more = false;
        Bytecode instruction;
        for (uint32_t bci = 0; bytecode_decode(code, bci, &instruction); bci += instruction.length) {
            if (!a.before[bci]) continue;
            if (bci == goal || a.stored_slots > MAX_STORED_SLOTS) return a.before;
            step(&a, &instruction, bci);
        }
    }
    return a.before;
}
