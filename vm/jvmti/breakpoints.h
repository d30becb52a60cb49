/* breakpoints.h: the events that come from the interpreter's probes: breakpoints, steps, watched fields, and entering
 * and leaving frames. */
#pragma once

#include "vm/jvmti/env.h"

/* Called at the probe of every bytecode, if set. It must not GC. */
SHARED void (*breakpoints_tracer)(Thread *t);

void breakpoints_on_probe(Thread *t);
void breakpoints_on_frame_exit(Thread *t, Value *result);
void breakpoints_clear_in(const Class *klass); /* those of every environment */
void breakpoints_forget_class(Class *klass);
void breakpoints_dispose(Env *env);
