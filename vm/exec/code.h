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
void code_free(Code *code); /* one that nothing runs or leads to */
void code_release(Class *klass);
bool code_is_call(const Code *code, uint32_t index);

/* Every translation of every method. */
#define FOR_EACH_CODE(each)                                                                                       \
    FOR_EACH_CLASS (klass)                                                                                        \
        for (const Method *method = klass->methods; method < klass->methods + klass->file.method_count; method++) \
            for (Code *each = method->code; each; each = each->replaced)
