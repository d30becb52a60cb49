/* arithmetic.c: compiles the instructions that move, compute and convert values. */
#include "vm/exec/compiler/compilation.h"

enum { X_IMUL_IMMEDIATE = 0x69, X_EXTEND_RAX = 0x99, X_EXTEND_RAX_WIDE = 0x9948 };

static Register copy_of(Compilation *c, uint32_t reg) {
    Register source = use_integer(c, slot_of(c, reg)), copy = spare_integer(c);
    asm_copy(c->a, copy, source);
    return copy;
}

/* Multiplies by the rounded-up reciprocal, as Granlund and Montgomery show to be exact. */
static Register divide_by_constant(Compilation *c, bool remainder, const Insn *pc) {
    int shift = 63 - __builtin_clz(pc->imm - 1);
    Register dividend = use_integer(c, slot_of(c, pc->b)), result = spare_integer(c);
    asm_op(c->a, X_LOAD_S32, RAX, in_register(dividend));
    asm_constant(c->a, result, (UINT64_C(1) << shift) / pc->imm + 1);
    asm_op(c->a, WIDE | X_IMUL, result, in_register(RAX));
    asm_shift(c->a, WIDE, EXT_SAR, result, shift);
    asm_shift(c->a, 0, EXT_SAR, RAX, 31);
    asm_op(c->a, X_SUB, result, in_register(RAX));
    if (!remainder) return result;
    asm_op(c->a, X_IMUL_IMMEDIATE, result, in_register(result));
    asm_bytes(c->a, (uint32_t)-pc->imm, 4);
    asm_op(c->a, X_ADD, result, in_register(dividend));
    return result;
}

static Register divide(Compilation *c, uint32_t wide, bool remainder, bool immediate, const Insn *pc) {
    if (immediate && !wide && pc->imm > 1) return divide_by_constant(c, remainder, pc);
    if (immediate) {
        asm_constant(c->a, RCX, (int64_t)pc->imm);
    } else { /* 0 and -1 are left to the interpreter */
        asm_copy(c->a, RCX, use_integer(c, slot_of(c, pc->c)));
        asm_op(c->a, wide | X_LEA, RAX, at(RCX, 1));
        asm_immediate(c->a, wide | X_CMP, in_register(RAX), 1);
        exit_if(c, IF_BELOW_OR_EQUAL);
    }
    asm_copy(c->a, RAX, use_integer(c, slot_of(c, pc->b)));
    Register result = spare_integer(c);
    asm_copy(c->a, RDI, THREAD);
    asm_bytes(c->a, wide ? X_EXTEND_RAX_WIDE : X_EXTEND_RAX, wide ? 2 : 1);
    asm_op(c->a, wide | X_UNARY, EXT_IDIV, in_register(RCX));
    asm_copy(c->a, result, remainder ? RDX : RAX);
    asm_copy(c->a, THREAD, RDI);
    return result;
}

static Register shift(Compilation *c, uint32_t wide, Operation operation, bool immediate, const Insn *pc) {
    Extension direction = operation == OPERATION_SHL ? EXT_SHL : operation == OPERATION_SHR ? EXT_SAR : EXT_SHR;
    if (!immediate) asm_copy(c->a, RCX, use_integer(c, slot_of(c, pc->c)));
    Register result = copy_of(c, pc->b);
    if (immediate)
        asm_shift(c->a, wide, direction, result, pc->imm);
    else
        asm_op(c->a, wide | X_SHIFT_BY_CL, direction, in_register(result));
    return result;
}

static Register integer_operation(Compilation *c, RegisterOp op, const Insn *pc) {
    static const uint32_t opcodes[] = {[OPERATION_ADD] = X_ADD, [OPERATION_SUB] = X_SUB, [OPERATION_MUL] = X_IMUL,
                                       [OPERATION_AND] = X_AND, [OPERATION_OR] = X_OR,   [OPERATION_XOR] = X_XOR};
    uint32_t family = (op - R_INT_ADD) / COUNT_OF(opcodes), wide = family % 2 ? WIDE : 0;
    Operation operation = (op - R_INT_ADD) % COUNT_OF(opcodes);
    bool immediate = op >= R_INT_IMM_ADD;
    if (operation == OPERATION_DIV || operation == OPERATION_REM)
        return divide(c, wide, operation == OPERATION_REM, immediate, pc);
    if (!opcodes[operation]) return shift(c, wide, operation, immediate, pc);
    Register result = copy_of(c, pc->b);
    if (!immediate) {
        asm_op(c->a, wide | opcodes[operation], result, in_register(use_integer(c, slot_of(c, pc->c))));
    } else if (operation == OPERATION_MUL) {
        asm_op(c->a, wide | X_IMUL_IMMEDIATE, result, in_register(result));
        asm_bytes(c->a, (uint32_t)pc->imm, 4);
    } else {
        asm_immediate(c->a, wide | opcodes[operation], in_register(result), pc->imm);
    }
    return result;
}

static Register convert_integer(Compilation *c, uint32_t opcode, const Insn *pc) {
    Register source = use_integer(c, slot_of(c, pc->b)), result = spare_integer(c);
    asm_op(c->a, opcode, result, in_register(source));
    return result;
}

/* The processor gives the least integer for whatever is out of range. */
static Register truncate_float(Compilation *c, uint32_t wide, uint32_t precision, const Insn *pc) {
    Register source = use_float(c, slot_of(c, pc->b)), result = spare_integer(c);
    asm_op(c->a, wide | precision | X_TO_INTEGER, result, in_register(source));
    asm_immediate(c->a, wide | X_CMP, in_register(result), 1);
    exit_if(c, IF_OVERFLOW);
    return result;
}

static Register compare_longs(Compilation *c, const Insn *pc) {
    Register left = use_integer(c, slot_of(c, pc->b)), right = use_integer(c, slot_of(c, pc->c)),
             result = spare_integer(c);
    asm_op(c->a, WIDE | X_CMP, left, in_register(right));
    asm_op(c->a, X_SET_IF + IF_GREATER, EXT_NONE, in_register(RAX));
    asm_op(c->a, X_SET_IF + IF_LESS, EXT_NONE, in_register(RCX));
    asm_op(c->a, X_SUB, RAX, in_register(RCX));
    asm_op(c->a, X_LOAD_S8, result, in_register(RAX));
    return result;
}

static Register negate(Compilation *c, RegisterOp op, const Insn *pc) {
    Register result = copy_of(c, pc->b);
    if (op <= R_LONG_NEG) {
        asm_op(c->a, WIDE | X_UNARY, EXT_NEG, in_register(result));
    } else {
        asm_op(c->a, WIDE | X_BIT, EXT_BIT_FLIP, in_register(result));
        asm_bytes(c->a, op == R_FLOAT_NEG ? 31 : 63, 1);
    }
    return result;
}

static Register constant(Compilation *c, uint64_t bits) {
    Register result = spare_integer(c);
    asm_constant(c->a, result, bits);
    return result;
}

static Register load_root(Compilation *c, const Insn *pc) {
    Register result = constant(c, pc->address);
    asm_op(c->a, WIDE | X_LOAD, result, at(result, 0));
    return result;
}

/* NO_INDEX if the instruction gives no integer. */
static Register integer_result(Compilation *c, RegisterOp op, const Insn *pc) {
    switch (op) {
    case R_CONST: return constant(c, (int64_t)pc->imm);
    case R_CONST_WIDE: return constant(c, *(const uint64_t *)(pc + 1));
    case R_LOAD_ROOT: return load_root(c, pc);
    case R_INT_ADD ... R_LONG_IMM_XOR: return integer_operation(c, op, pc);
    case R_INT_NEG ... R_DOUBLE_NEG: return negate(c, op, pc);
    case R_I2L: return convert_integer(c, X_LOAD_S32, pc);
    case R_L2I: return convert_integer(c, X_LOAD, pc);
    case R_I2B: return convert_integer(c, X_LOAD_S8, pc);
    case R_I2C: return convert_integer(c, X_LOAD_U16, pc);
    case R_I2S: return convert_integer(c, X_LOAD_S16, pc);
    case R_F2I ... R_F2L: return truncate_float(c, op == R_F2L ? WIDE : 0, SINGLE, pc);
    case R_D2I ... R_D2L: return truncate_float(c, op == R_D2L ? WIDE : 0, DOUBLE, pc);
    case R_LCMP: return compare_longs(c, pc);
    default: return NO_INDEX;
    }
}

static Register float_operation(Compilation *c, uint32_t precision, Operation operation, const Insn *pc) {
    static const uint32_t opcodes[] = {X_FADD, X_FSUB, X_FMUL, X_FDIV};
    Register left = use_float(c, slot_of(c, pc->b)), right = use_float(c, slot_of(c, pc->c)), result = spare_float(c);
    asm_op(c->a, X_FCOPY, result, in_register(left));
    asm_op(c->a, precision | opcodes[operation], result, in_register(right));
    return result;
}

/* The result is cleared first, or it would wait for whatever the register held. */
static Register convert_to_float(Compilation *c, uint32_t opcode, Register source) {
    Register result = spare_float(c);
    asm_op(c->a, X_FCLEAR, result, in_register(result));
    asm_op(c->a, opcode, result, in_register(source));
    return result;
}

static Register float_result(Compilation *c, RegisterOp op, const Insn *pc) {
    uint32_t from_integer = (op >= R_L2F ? WIDE : 0) | (op == R_I2F || op == R_L2F ? SINGLE : DOUBLE) | X_FROM_INTEGER;
    switch (op) {
    case R_FLOAT_ADD ... R_FLOAT_DIV: return float_operation(c, SINGLE, op - R_FLOAT_ADD, pc);
    case R_DOUBLE_ADD ... R_DOUBLE_DIV: return float_operation(c, DOUBLE, op - R_DOUBLE_ADD, pc);
    case R_I2F ... R_I2D:
    case R_L2F ... R_L2D: return convert_to_float(c, from_integer, use_integer(c, slot_of(c, pc->b)));
    case R_F2D: return convert_to_float(c, SINGLE | X_TO_OTHER_PRECISION, use_float(c, slot_of(c, pc->b)));
    case R_D2F: return convert_to_float(c, DOUBLE | X_TO_OTHER_PRECISION, use_float(c, slot_of(c, pc->b)));
    default: return NO_INDEX;
    }
}

bool compile_arithmetic(Compilation *c, RegisterOp op, const Insn *pc) {
    Register result;
    if (op == R_MOVE)
        define_copy(c, slot_of(c, pc->a), slot_of(c, pc->b));
    else if ((result = integer_result(c, op, pc)) != NO_INDEX)
        define_integer(c, slot_of(c, pc->a), result);
    else if ((result = float_result(c, op, pc)) != NO_INDEX)
        define_float(c, slot_of(c, pc->a), result);
    else
        return false;
    return true;
}
