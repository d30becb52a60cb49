/* stack_trace_element.h: java.lang.StackTraceElement for a place in a method. */
#pragma once

#include "vm/core/thread.h"

/* The caller keeps the method's class alive. */
Object *stack_trace_element_new(Thread *t, Method *method, int32_t bci);
MUST_CHECK bool stack_trace_element_fill(Thread *t, Handle element, Method *method, int32_t bci);
