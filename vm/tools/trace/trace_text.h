/* trace_text.h: instructions and values as a trace shows them. Nothing here runs Java or may GC. */
#pragma once

#include "vm/core/class.h"

#include <stdio.h>

/* With its constant spelled out, in memory that the caller frees. */
char *trace_text_instruction(const Method *method, uint32_t bci);
/* One that an instruction can name. */
void trace_text_constant(FILE *out, const ClassFile *file, uint16_t index);
/* `type` is 0 if it is unknown. */
void trace_text_value(FILE *out, char type, Value value);
