/* assembler.h: encodes x86-64 instructions into a buffer that can be moved. */
#pragma once

#include "vm/base/vec.h"

/* An XMM register is just its number. */
typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, NO_INDEX } Register;

typedef struct {
    bool is_memory;
    uint8_t base, index, scale_shift;
    int32_t displacement;
} Operand;

static inline Operand in_register(Register reg) { return (Operand){.base = reg}; }
static inline Operand at_index(Register base, Register index, int scale_shift, int32_t displacement) {
    return (Operand){true, base, index, scale_shift, displacement};
}
static inline Operand at(Register base, int32_t displacement) { return at_index(base, NO_INDEX, 0, displacement); }

/* An opcode is up to two bytes, with a prefix byte above them and WIDE above that. */
#define PREFIX(byte) ((byte) << 16)
enum {
    WIDE = 1 << 24,
    X_ADD = 0x03,
    X_OR = 0x0B,
    X_AND = 0x23,
    X_SUB = 0x2B,
    X_XOR = 0x33,
    X_CMP = 0x3B,
    X_TEST = 0x85,
    X_IMUL = 0x0FAF,
    X_LOAD = 0x8B,
    X_LEA = 0x8D,
    X_STORE = 0x89,
    X_STORE_8 = 0x88,
    X_STORE_16 = PREFIX(0x66) | 0x89,
    X_LOAD_U8 = 0x0FB6,
    X_LOAD_U16 = 0x0FB7,
    X_LOAD_S8 = 0x0FBE,
    X_LOAD_S16 = 0x0FBF,
    X_LOAD_S32 = WIDE | 0x63,
    X_MOVE_IF = 0x0F40, /* these two, plus Flags */
    X_SET_IF = 0x0F90,
    X_SUB_FROM_MEMORY = 0x29,
    /* These take an Extension in place of a register. */
    X_IMMEDIATE = 0x81,
    X_IMMEDIATE_8 = 0x83,
    X_SHIFT = 0xC1,
    X_SHIFT_BY_CL = 0xD3,
    X_UNARY = 0xF7,
    X_INDIRECT = 0xFF,
    X_STORE_IMMEDIATE = 0xC7,
    X_STORE_IMMEDIATE_8 = 0xC6,
    X_BIT = 0x0FBA,
    /* SSE. These take SINGLE or DOUBLE as their prefix. */
    SINGLE = PREFIX(0xF3),
    DOUBLE = PREFIX(0xF2),
    X_FADD = 0x0F58,
    X_FMUL = 0x0F59,
    X_FSUB = 0x0F5C,
    X_FDIV = 0x0F5E,
    X_FSQRT = 0x0F51,
    X_FROM_INTEGER = 0x0F2A,
    X_TO_INTEGER = 0x0F2C,
    X_TO_OTHER_PRECISION = 0x0F5A,
    /* SSE, complete. */
    X_FCOPY = 0x0F28,
    X_FCLEAR = 0x0F57,
    X_COMPARE_SINGLE = 0x0F2E,
    X_COMPARE_DOUBLE = PREFIX(0x66) | 0x0F2E,
    X_TO_XMM = WIDE | PREFIX(0x66) | 0x0F6E,
    X_FROM_XMM = WIDE | PREFIX(0x66) | 0x0F7E,
};

typedef enum {
    EXT_NONE = 0,
    EXT_SHL = 4,
    EXT_SHR = 5,
    EXT_SAR = 7,
    EXT_NEG = 3,
    EXT_IDIV = 7,
    EXT_CALL = 2,
    EXT_JUMP = 4,
    EXT_BIT_FLIP = 7,
} Extension;

/* Each differs from its opposite in the lowest bit. */
typedef enum {
    IF_OVERFLOW = 0,
    IF_BELOW = 2,
    IF_ABOVE_OR_EQUAL,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_BELOW_OR_EQUAL,
    IF_ABOVE,
    IF_NEGATIVE,
    IF_NOT_NEGATIVE,
    IF_UNORDERED,
    IF_ORDERED,
    IF_LESS,
    IF_GREATER_OR_EQUAL,
    IF_LESS_OR_EQUAL,
    IF_GREATER,
    ALWAYS,
} Flags;

typedef VEC(uint8_t) Assembler;

void asm_bytes(Assembler *a, uint64_t little_endian, size_t count);
/* Only RAX, RCX, RDX, RBX and R8 to R15 have a low byte that this can name. */
void asm_op(Assembler *a, uint32_t opcode, uint32_t reg, Operand operand);
/* X_ADD to X_CMP, perhaps WIDE, with a constant. */
void asm_immediate(Assembler *a, uint32_t opcode, Operand operand, int32_t value);
void asm_shift(Assembler *a, uint32_t wide, Extension direction, Register reg, int count);
void asm_constant(Assembler *a, Register reg, uint64_t value); /* leaves the flags alone */
void asm_copy(Assembler *a, Register to, Register from);
void asm_push(Assembler *a, Register reg);
void asm_pop(Assembler *a, Register reg);
/* Returns what asm_set_target needs. */
size_t asm_jump(Assembler *a, Flags condition);
void asm_set_target(Assembler *a, size_t jump, size_t position);
static inline void asm_land(Assembler *a, size_t jump) { asm_set_target(a, jump, a->count); }
/* Through RAX. */
void asm_far(Assembler *a, Extension call_or_jump, const void *function);
