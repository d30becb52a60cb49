/* bytecode.c: instruction lengths and jump targets, from JVMS chapter 6. */
#include "faults/bytecode.h"

enum {
    OPCODE_ASTORE = 0x3a,
    OPCODE_ASTORE_0 = 0x4b,
    OPCODE_ASTORE_3 = 0x4e,
    OPCODE_IINC = 0x84,
    OPCODE_IFEQ = 0x99,
    OPCODE_IF_ACMPNE = 0xa6,
    OPCODE_GOTO = 0xa7,
    OPCODE_TABLESWITCH = 0xaa,
    OPCODE_LOOKUPSWITCH = 0xab,
    OPCODE_INVOKEVIRTUAL = 0xb6,
    OPCODE_INVOKEDYNAMIC = 0xba,
    OPCODE_WIDE = 0xc4,
    OPCODE_IFNULL = 0xc6,
    OPCODE_IFNONNULL = 0xc7,
    OPCODE_GOTO_W = 0xc8,
};

/* clang-format off */
static const uint8_t operand_bytes[256] = {
    [0x10] = 1, [0x11] = 2,                      /* bipush, sipush */
    [0x12] = 1, [0x13 ... 0x14] = 2,             /* ldc, ldc_w, ldc2_w */
    [0x15 ... 0x19] = 1, [0x36 ... 0x3a] = 1,    /* loads, stores */
    [0x84] = 2,                                  /* iinc */
    [0x99 ... 0xa8] = 2, [0xa9] = 1,             /* branches, goto, jsr; ret */
    [0xb2 ... 0xb8] = 2, [0xb9 ... 0xba] = 4,    /* fields and calls; invokeinterface, invokedynamic */
    [0xbb] = 2, [0xbc] = 1, [0xbd] = 2,          /* new, newarray, anewarray */
    [0xc0 ... 0xc1] = 2, [0xc5] = 3,             /* checkcast, instanceof; multianewarray */
    [0xc6 ... 0xc7] = 2, [0xc8 ... 0xc9] = 4,    /* ifnull, ifnonnull; goto_w, jsr_w */
};
/* clang-format on */

static int read_s2(const uint8_t *at) { return (int16_t)(at[0] << 8 | at[1]); }
static int read_s4(const uint8_t *at) { return (int32_t)((uint32_t)read_s2(at) << 16 | (uint16_t)read_s2(at + 2)); }

static bool is_conditional(uint8_t opcode) {
    return (opcode >= OPCODE_IFEQ && opcode <= OPCODE_IF_ACMPNE) || opcode == OPCODE_IFNULL ||
           opcode == OPCODE_IFNONNULL;
}

static bool is_switch(uint8_t opcode) { return opcode == OPCODE_TABLESWITCH || opcode == OPCODE_LOOKUPSWITCH; }

/* A switch's operands are aligned to four bytes, and begin with its default offset. */
static int switch_operands(int at) { return (at + 4) & ~3; }

static int switch_cases(const uint8_t *code, int at) {
    const uint8_t *operands = code + switch_operands(at);
    return code[at] == OPCODE_TABLESWITCH ? read_s4(operands + 8) - read_s4(operands + 4) + 1 : read_s4(operands + 4);
}

/* Where the offset of a case stands. Both switches have their first one 12 bytes into the operands. */
static int switch_case_offset(const uint8_t *code, int at, int index) {
    return switch_operands(at) + 12 + index * (code[at] == OPCODE_TABLESWITCH ? 4 : 8);
}

int bytecode_length(const uint8_t *code, int at) {
    if (is_switch(code[at])) return switch_case_offset(code, at, switch_cases(code, at) - 1) + 4 - at;
    if (code[at] == OPCODE_WIDE) return code[at + 1] == OPCODE_IINC ? 6 : 4;
    return 1 + operand_bytes[code[at]];
}

bool bytecode_stores_reference(uint8_t opcode) {
    return opcode == OPCODE_ASTORE || (opcode >= OPCODE_ASTORE_0 && opcode <= OPCODE_ASTORE_3);
}

bool bytecode_is_call(uint8_t opcode) { return opcode >= OPCODE_INVOKEVIRTUAL && opcode <= OPCODE_INVOKEDYNAMIC; }

int bytecode_way_count(const uint8_t *code, int at) {
    if (is_switch(code[at])) return 1 + switch_cases(code, at);
    if (is_conditional(code[at])) return 2;
    return code[at] == OPCODE_GOTO || code[at] == OPCODE_GOTO_W;
}

int bytecode_way(const uint8_t *code, int at, int way) {
    if (is_switch(code[at]))
        return at + read_s4(code + (way == 0 ? switch_operands(at) : switch_case_offset(code, at, way - 1)));
    if (code[at] == OPCODE_GOTO_W) return at + read_s4(code + at + 1);
    return at + (way == 0 ? read_s2(code + at + 1) : bytecode_length(code, at));
}
