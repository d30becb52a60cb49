/* stack_gate.h: the gate of the stack region. A frame that would end above t->stack_limit comes here. */
#pragma once

#include "vm/core/thread.h"

/* Whether a frame for this translated method may start at `place`. Throws StackOverflowError if not. May GC. */
MUST_CHECK bool stack_gate_admit(Thread *t, const Frame *place, const Method *method);
/* The same for the C stack, before C calls Java. */
MUST_CHECK bool stack_gate_admit_c_call(Thread *t);
/* t->reserved_frame is ending: throws the overflow that it put off. */
void stack_gate_end_reserve(Thread *t);
