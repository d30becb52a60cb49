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
/* Sets aside room for a trace of this many frames, for backtrace_fill_reserved, which never collects. */
MUST_CHECK bool backtrace_reserve(Thread *t, Handle throwable, int32_t frames);
void backtrace_fill_reserved(const Thread *t, Object *throwable);
/* `index` is below Throwable.depth. */
TraceFrame backtrace_frame(const Object *throwable, int32_t index);
/* Whether the frame that threw is left out of the trace. */
bool backtrace_top_is_hidden(const Object *throwable);
