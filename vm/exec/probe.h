/* probe.h: makes the interpreter report to listeners.probe and listeners.frame_exit. */
#pragma once

#include "vm/core/options.h"
#include "vm/core/thread.h"

/* For debuggers, and set before any Java code runs: every bytecode has a probe, every return is announced, and at each
 * probe the operand stack is in its own registers. */
SHARED bool probe_everything;
/* Whether intrinsics are off, so that a debugger can step into every call. A seeded run must count the same frames and
 * the same work with a debugger as without. */
static inline bool probe_every_call(void) { return probe_everything && !options.deterministic; }

/* Probes are counted, so each add needs its own remove. Unless probe_everything is set, a frame that is already
 * running the method sees the change only once it is at a probe. */
void probe_add(Method *method, uint16_t bci);
void probe_remove(Method *method, uint16_t bci);
bool probe_is_set(const Method *method, uint16_t bci);
bool probe_any_in(const Method *method);
void probe_forget(const Method *method); /* its class is being unloaded */

/* Moves a frame that is at a probe to the newest translation that has this probe too. */
void probe_catch_up(Frame *frame);

/* At a probe under probe_everything: how many values are on the operand stack, each in one register. */
uint32_t probe_stack_depth(const Frame *frame);

/* From now on, this frame's normal return is announced, and so is that of any other that runs the same code. */
void probe_returns_of(Frame *frame);
