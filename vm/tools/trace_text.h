/* trace_text.h: instructions and values as a trace shows them. Nothing here runs Java or may GC. */
#pragma once

#include "vm/classfile/bytecode.h"
#include "vm/core/class.h"

#include <stdio.h>

/* With its constant spelled out, in memory that the caller frees. */
char *trace_text_instruction(const Class *owner, const CodeAttribute *code, uint32_t bci, const Bytecode *instruction);
/* `type` is 0 if it is unknown. */
void trace_text_value(FILE *out, char type, Value value);
