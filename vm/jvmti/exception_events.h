/* exception_events.h: the Exception and ExceptionCatch events. Neither allocates or loads a class, so they work
 * with every region full. */
#pragma once

#include "vm/core/thread.h"

void exception_events_thrown(Thread *t);
void exception_events_uncaught(Thread *t, Method *method, int32_t bci);
void exception_events_caught(Thread *t);
