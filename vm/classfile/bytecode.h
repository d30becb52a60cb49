/* bytecode.h: decodes one instruction. */
#pragma once

#include "vm/classfile/classfile.h"
#include "vm/classfile/opcodes.h"

/* Short and wide forms come back as the plain one: iload_1 and `wide iload` as iload, ldc_w as ldc, goto_w as goto,
 * jsr_w as jsr. */
typedef struct {
    Opcode opcode;
    uint32_t length;
    int32_t operand; /* the local, constant index, immediate or branch target (absolute); a switch's default target */
    int32_t extra;   /* iinc's increment, the byte after a constant index, or the number of a switch's cases */
    const uint8_t *table; /* where a switch's cases start */
} Bytecode;

typedef struct {
    int32_t key, target;
} SwitchCase;

/* False if the opcode is unknown or the instruction does not fit the code. */
bool bytecode_decode(const CodeAttribute *code, uint32_t bci, Bytecode *out);
SwitchCase bytecode_switch_case(const Bytecode *instruction, uint32_t bci, int32_t index);
bool bytecode_falls_through(Opcode opcode);
