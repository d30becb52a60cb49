#include "vm/jvmti/variable_table.h"

VariableTable variable_table_of(const Method *method, const char *attribute) {
    const ClassFile *file = &method->owner->file;
    CodeAttribute code = method_bytecode(method);
    Bytes body = code.bytecodes ? classfile_attribute(file, code.attributes, attribute) : (Bytes){0};
    if (body.length < 2) return (VariableTable){file, NULL, 0};
    return (VariableTable){file, body.data + 2, MIN(read_u2(body.data), (body.length - 2) / VARIABLE_ROW_BYTES)};
}

static Bytes text_at(const ClassFile *file, const uint8_t *index) {
    bool is_text = classfile_tag(file, read_u2(index)) == CONSTANT_UTF8;
    return is_text ? classfile_utf8(file, read_u2(index)) : (Bytes){0};
}

Variable variable_table_row(const VariableTable *table, uint32_t index) {
    const uint8_t *row = table->rows + index * VARIABLE_ROW_BYTES;
    return (Variable){read_u2(row), read_u2(row + 2), read_u2(row + 8), text_at(table->file, row + 4),
                      text_at(table->file, row + 6)};
}

Variable variable_table_find(const VariableTable *table, uint32_t slot, uint32_t bci) {
    for (uint32_t i = 0; i < table->count; i++) {
        Variable variable = variable_table_row(table, i);
        if (variable.slot == slot && bci >= variable.start && bci - variable.start < variable.length) return variable;
    }
    return (Variable){0};
}
