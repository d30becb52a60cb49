#include "vm/classfile/bytecode.h"

#define AS_INFO(name, byte, format, effect) [byte] = {#name, effect, format},
const OpcodeInfo opcode_info[OPCODE_COUNT] = {OPCODES(AS_INFO)};

static const uint8_t format_lengths[] = {
    [FMT_NONE] = 1,     [FMT_S1] = 2,        [FMT_U1] = 2,       [FMT_S2] = 3,          [FMT_LOCAL] = 2,
    [FMT_IINC] = 3,     [FMT_CONSTANT1] = 2, [FMT_CONSTANT] = 3, [FMT_CONSTANT_U1] = 4, [FMT_CONSTANT_PADDED] = 5,
    [FMT_BRANCH16] = 3, [FMT_BRANCH32] = 5,  [FMT_SWITCH] = 1,   [FMT_WIDE] = 4,
};

static bool decode_switch(const CodeAttribute *code, uint32_t bci, Bytecode *out) {
    bool dense = out->opcode == OP_tableswitch;
    uint32_t start = ALIGN_UP(bci + 1, 4), table = start + (dense ? 12 : 8);
    if (table > code->length) return false;
    const uint8_t *p = code->bytecodes + start;
    int64_t cases = dense ? (int64_t)(int32_t)read_u4(p + 8) - (int32_t)read_u4(p + 4) + 1 : (int32_t)read_u4(p + 4);
    int64_t end = table + cases * (dense ? 4 : 8);
    if (cases < dense || end > code->length) return false;
    *out = (Bytecode){out->opcode, end - bci, (int32_t)(bci + read_u4(p)), (int32_t)cases, code->bytecodes + table};
    return true;
}

static bool decode_wide(const uint8_t *p, uint32_t room, Bytecode *out) {
    if (p[1] >= OPCODE_COUNT) return false;
    out->opcode = p[1];
    out->operand = read_u2(p + 2);
    if (out->opcode != OP_iinc) return opcode_info[out->opcode].format == FMT_LOCAL;
    if (room < 6) return false;
    out->length = 6;
    out->extra = (int16_t)read_u2(p + 4);
    return true;
}

static void expand_short_form(Bytecode *out, Opcode first_short, Opcode first_plain) {
    uint32_t position = out->opcode - first_short;
    if (position >= 20) return;
    out->opcode = first_plain + position / 4;
    out->operand = (int32_t)position % 4;
}

bool bytecode_decode(const CodeAttribute *code, uint32_t bci, Bytecode *out) {
    if (bci >= code->length || code->bytecodes[bci] >= OPCODE_COUNT) return false;
    const uint8_t *p = code->bytecodes + bci;
    OperandFormat format = opcode_info[*p].format;
    *out = (Bytecode){.opcode = *p, .length = format_lengths[format]};
    if (out->length > code->length - bci) return false;
    switch (format) {
    case FMT_NONE:
        expand_short_form(out, OP_iload_0, OP_iload);
        expand_short_form(out, OP_istore_0, OP_istore);
        break;
    case FMT_S1: out->operand = (int)(int8_t)p[1]; break;
    case FMT_S2: out->operand = (int16_t)read_u2(p + 1); break;
    case FMT_IINC: out->extra = (int)(int8_t)p[2]; /* fall through */
    case FMT_U1:
    case FMT_LOCAL:
    case FMT_CONSTANT1: out->operand = p[1]; break;
    case FMT_CONSTANT_U1:
    case FMT_CONSTANT_PADDED: out->extra = p[3]; /* fall through */
    case FMT_CONSTANT:
        out->operand = read_u2(p + 1);
        if (*p == OP_ldc_w) out->opcode = OP_ldc;
        break;
    case FMT_BRANCH16: out->operand = (int32_t)bci + (int16_t)read_u2(p + 1); break;
    case FMT_BRANCH32:
        out->operand = (int32_t)(bci + read_u4(p + 1));
        out->opcode = *p == OP_goto_w ? OP_goto : OP_jsr;
        break;
    case FMT_SWITCH: return decode_switch(code, bci, out);
    case FMT_WIDE: return decode_wide(p, code->length - bci, out);
    }
    return true;
}

SwitchCase bytecode_switch_case(const Bytecode *instruction, uint32_t bci, int32_t index) {
    const uint8_t *table = instruction->table;
    if (instruction->opcode == OP_tableswitch)
        return (SwitchCase){(int32_t)(read_u4(table - 8) + index), (int32_t)(bci + read_u4(table + 4 * index))};
    return (SwitchCase){(int32_t)read_u4(table + 8 * index), (int32_t)(bci + read_u4(table + 8 * index + 4))};
}

bool bytecode_falls_through(Opcode opcode) { return opcode != OP_athrow && (opcode < OP_goto || opcode > OP_return); }
