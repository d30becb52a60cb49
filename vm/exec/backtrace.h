/* backtrace.h: the frames that a Throwable remembers. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    Method *method;
    int32_t bci;
} TraceFrame;

static inline bool backtrace_hides(const Method *method) { return method->flags & METHOD_HIDDEN; }

/* Sets Throwable.backtrace and depth. With no room for them, the throwable is left with no trace. May GC. */
void backtrace_fill(Thread *t, Handle throwable);
/* `index` is below Throwable.depth. */
TraceFrame backtrace_frame(const Object *throwable, int32_t index);
/* Whether the frame that threw is left out of the trace. */
bool backtrace_top_is_hidden(const Object *throwable);
