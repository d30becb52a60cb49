#include "vm/exec/compiler/assembler.h"

#include <string.h>

enum { REX = 0x40, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1 };

void asm_bytes(Assembler *a, uint64_t little_endian, size_t count) {
    VEC_RESERVE(*a, a->count + sizeof little_endian);
    memcpy(a->items + a->count, &little_endian, sizeof little_endian);
    a->count += count;
}

static void encode_operand(Assembler *a, uint32_t reg, Operand operand) {
    uint32_t base = operand.base & 7;
    if (!operand.is_memory) return asm_bytes(a, 0xC0 | reg << 3 | base, 1);
    int32_t displacement = operand.displacement;
    size_t size = !displacement && base != RBP ? 0 : displacement == (int8_t)displacement ? 1 : 4;
    uint32_t mode = (size == 4 ? 0x80 : size << 6) | reg << 3;
    if (operand.index == NO_INDEX && base != RSP) {
        asm_bytes(a, mode | base, 1);
    } else {
        uint32_t index = operand.index == NO_INDEX ? RSP : operand.index & 7;
        asm_bytes(a, mode | RSP | (operand.scale_shift << 6 | index << 3 | base) << 8, 2);
    }
    asm_bytes(a, (uint32_t)displacement, size);
}

void asm_op(Assembler *a, uint32_t opcode, uint32_t reg, Operand operand) {
    uint8_t prefix = opcode >> 16, escape = opcode >> 8;
    uint8_t rex = (opcode & WIDE ? REX_W : 0) | (reg & 8 ? REX_R : 0) | (operand.index & 8 ? REX_X : 0) |
                  (operand.base & 8 ? REX_B : 0);
    asm_bytes(a, prefix, prefix != 0);
    asm_bytes(a, REX | rex, rex != 0);
    asm_bytes(a, escape, escape != 0);
    asm_bytes(a, (uint8_t)opcode, 1);
    encode_operand(a, reg & 7, operand);
}

void asm_immediate(Assembler *a, uint32_t opcode, Operand operand, int32_t value) {
    bool small = value == (int8_t)value;
    asm_op(a, (opcode & WIDE) | (small ? X_IMMEDIATE_8 : X_IMMEDIATE), (uint8_t)opcode >> 3, operand);
    asm_bytes(a, (uint32_t)value, small ? 1 : 4);
}

void asm_shift(Assembler *a, uint32_t wide, Extension direction, Register reg, int count) {
    asm_op(a, wide | X_SHIFT, direction, in_register(reg));
    asm_bytes(a, count & (wide ? 63 : 31), 1);
}

/* An opcode that holds its register in its low bits. */
static void short_form(Assembler *a, uint8_t rex, uint8_t opcode, Register reg) {
    rex |= reg & 8 ? REX_B : 0;
    asm_bytes(a, REX | rex, rex != 0);
    asm_bytes(a, opcode | (reg & 7), 1);
}

void asm_constant(Assembler *a, Register reg, uint64_t value) {
    short_form(a, value > UINT32_MAX ? REX_W : 0, 0xB8, reg);
    asm_bytes(a, value, value > UINT32_MAX ? 8 : 4);
}

void asm_copy(Assembler *a, Register to, Register from) { asm_op(a, WIDE | X_LOAD, to, in_register(from)); }

void asm_push(Assembler *a, Register reg) { short_form(a, 0, 0x50, reg); }

void asm_pop(Assembler *a, Register reg) { short_form(a, 0, 0x58, reg); }

size_t asm_jump(Assembler *a, Flags condition) {
    if (condition == ALWAYS)
        asm_bytes(a, 0xE9, 5);
    else
        asm_bytes(a, 0x0F | (0x80 | condition) << 8, 6);
    return a->count;
}

void asm_set_target(Assembler *a, size_t jump, size_t position) {
    int32_t distance = (int32_t)(position - jump);
    memcpy(a->items + jump - sizeof distance, &distance, sizeof distance);
}

void asm_far(Assembler *a, Extension call_or_jump, const void *function) {
    asm_constant(a, RAX, (uintptr_t)function);
    asm_op(a, X_INDIRECT, call_or_jump, in_register(RAX));
}
