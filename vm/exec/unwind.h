/* unwind.h: finds the handler of an exception. */
#pragma once

#include "vm/core/thread.h"

/* Pops frames for t->exception. Returns true with t->frame at a handler, or false, with the exception still pending,
 * at the frame through which C called Java. */
bool unwind_to_handler(Thread *t);

/* Frees the monitors of t->frame, and the stack's reserve if that frame has it. False if an exception is pending. */
bool unwind_leave_frame(Thread *t);
/* Makes the caller the innermost frame, with nothing on its operand stack. */
void unwind_pop_frame(Thread *t);
