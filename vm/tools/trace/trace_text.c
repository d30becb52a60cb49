#include "vm/tools/trace/trace_text.h"

#include "vm/base/text_stream.h"
#include "vm/base/utf.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/descriptor.h"
#include "vm/memory/java_string.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STRING = 40 };

static void print_unit(FILE *out, uint16_t unit) {
    if (unit == '"' || unit == '\\') fputc('\\', out);
    fprintf(out, unit >= ' ' && unit <= '~' ? "%c" : "\\u%04x", unit);
}

static void print_string(FILE *out, const Object *string) {
    fputc('"', out);
    for (int32_t i = 0; i < MIN(string_length(string), LONGEST_STRING); i++) print_unit(out, string_char_at(string, i));
    fputs(string_length(string) > LONGEST_STRING ? "\"..." : "\"", out);
}

static void print_object(FILE *out, const Object *object) {
    const Class *klass = object_class(object);
    AUTO_FREE char *name = class_source_name(klass == known.Class ? mirror_class(object) : klass);
    int element_length = (int)strcspn(name, "[");
    if (klass == known.String && string_value(object))
        print_string(out, object);
    else if (class_is_array(klass))
        fprintf(out, "%.*s[%d]%s", element_length, name, object->length, name + element_length + strlen("[]"));
    else
        fprintf(out, klass == known.Class ? "%s.class" : "%s", name);
}

/* With as few digits as tell it from its neighbours. */
static void print_real(FILE *out, double number, bool is_float) {
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    fprintf(out, "%s%s%s", text, strpbrk(text, ".en") ? "" : ".0", is_float ? "f" : "");
}

void trace_text_value(FILE *out, char type, Value value) {
    switch (type) {
    case 'I': fprintf(out, "%d", value.i); break;
    case 'J': fprintf(out, "%" PRId64 "L", value.j); break;
    case 'F': print_real(out, value.f, true); break;
    case 'D': print_real(out, value.d, false); break;
    case 'L': value.l ? print_object(out, value.l) : (void)fputs("null", out); break;
    default: fputc('?', out);
    }
}

static void print_utf8(FILE *out, const ClassFile *file, uint16_t index) {
    Bytes text = classfile_utf8(file, index);
    for (const uint8_t *p = text.data; p < text.data + text.length;)
        print_unit(out, utf_next(&p, text.data + text.length));
}

static void print_member(FILE *out, const ClassFile *file, uint16_t index, bool has_owner) {
    MemberRef member = classfile_member_ref(file, index);
    if (has_owner) {
        print_utf8(out, file, classfile_text_index(file, member.owner));
        fputc('.', out);
    }
    print_utf8(out, file, member.name);
    fputc(':', out);
    print_utf8(out, file, member.descriptor);
}

void trace_text_constant(FILE *out, const ClassFile *file, uint16_t index) {
    const uint8_t *body = classfile_constant(file, index);
    ConstantTag tag = classfile_tag(file, index);
    switch (tag) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: trace_text_value(out, tag == CONSTANT_FLOAT ? 'F' : 'I', INT_VALUE(read_u4(body))); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        trace_text_value(out, tag == CONSTANT_LONG ? 'J' : 'D', (Value){.bits = read_u8(body)});
        break;
    case CONSTANT_STRING:
        fputc('"', out);
        print_utf8(out, file, read_u2(body));
        fputc('"', out);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_METHOD_TYPE: print_utf8(out, file, read_u2(body)); break;
    case CONSTANT_METHOD_HANDLE: print_member(out, file, read_u2(body + 1), true); break;
    default: print_member(out, file, index, tag != CONSTANT_DYNAMIC && tag != CONSTANT_INVOKE_DYNAMIC);
    }
}

static void print_operands(FILE *out, const ClassFile *file, OperandFormat format, const Bytecode *instruction) {
    if (format != FMT_NONE) fputc(' ', out);
    if (format >= FMT_CONSTANT1 && format <= FMT_CONSTANT_PADDED)
        trace_text_constant(out, file, (uint16_t)instruction->operand);
    else if (instruction->opcode == OP_newarray)
        fputs(type_primitive_name(type_of_array_code(instruction->operand)), out);
    else if (format == FMT_SWITCH)
        fprintf(out, "(%d cases, default %d)", instruction->extra, instruction->operand);
    else if (instruction->opcode == OP_iinc)
        fprintf(out, "%d, %d", instruction->operand, instruction->extra);
    else if (format != FMT_NONE)
        fprintf(out, "%d", instruction->operand);
}

char *trace_text_instruction(const Method *method, uint32_t bci) {
    CodeAttribute code = method_bytecode(method);
    Bytecode instruction;
    if (!bytecode_decode(&code, bci, &instruction)) return checked_strdup("?");
    /* As it is written, so that iload_1 does not become iload 1. */
    Opcode written = code.bytecodes[bci] == OP_wide ? instruction.opcode : code.bytecodes[bci];
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fputs(opcode_info[written].name, out);
    print_operands(out, &method->owner->file, opcode_info[written].format, &instruction);
    return text_stream_close(&stream);
}
