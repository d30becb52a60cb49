/* thread_traces.h: lists of threads and of their frames, for Java. Other threads may run whenever a result is
 * allocated, so what is to be reported is first noted down. */
#pragma once

#include "vm/base/vec.h"
#include "vm/exec/backtrace.h"

typedef VEC(TraceFrame) TraceFrames;

/* Innermost first. It never GCs, and adds handles to `t` that keep the classes alive. The caller frees the list. */
TraceFrames thread_traces_frames(Thread *t, const Thread *target, size_t max_depth);
Object *thread_traces_elements(Thread *t, const TraceFrames *frames); /* a StackTraceElement[] */
