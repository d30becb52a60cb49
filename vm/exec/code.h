/* code.h: the memory of translated code. Like HotSpot's code cache, it is no part of metaspace. */
#pragma once

#include "vm/exec/emitter.h"

Code *code_assemble(const Emitter *e);
/* Makes an instruction into another. Its operands are already set. */
void code_set_op(Code *code, Insn *insn, RegisterOp op);

/* Translates the method if that has not been done. `receiver` may be NULL; it is only for messages. */
MUST_CHECK bool code_prepare(Thread *t, Method *method, const Class *receiver);
/* Later calls get a new translation. Frames keep the one that they have. */
void code_retranslate(Method *method);
void code_release(Class *klass);
