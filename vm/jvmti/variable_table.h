/* variable_table.h: reads a method's LocalVariableTable or LocalVariableTypeTable. */
#pragma once

#include "vm/core/class.h"

typedef struct {
    const ClassFile *file;
    const uint8_t *rows; /* NULL if the method has no such table */
    uint32_t count;
} VariableTable;

typedef struct {
    uint16_t start, length, slot;
    Bytes name, descriptor;
} Variable;

VariableTable variable_table_of(const Method *method, const char *attribute);
Variable variable_table_row(const VariableTable *table, uint32_t index);
/* The variable in this slot at this bytecode; zeroed if there is none. */
Variable variable_table_find(const VariableTable *table, uint32_t slot, uint32_t bci);
