/* probe.h: makes the interpreter report to listeners.probe and listeners.frame_exit. */
#pragma once

#include "vm/core/thread.h"

/* For debuggers, and set before any Java code runs: code is kept fit for probe_begin_everything, which costs little. */
SHARED bool probe_is_for_debugger;
/* Every bytecode and native method has a probe, though compiled code passes over those that nobody wants. */
SHARED bool probe_everything;
/* Under probe_is_for_debugger, sets probe_everything and moves running frames to the new code: at once if they are
 * calling Java, else at their next loop turn. Calling it again moves more of them. */
void probe_begin_everything(void);
/* Under probe_is_for_debugger: whether all probes are wanted, or only the ones added. */
void probe_want_all(bool wanted);
bool probe_are_idle_in(const Method *method);

/* Once set, every normal return is announced. */
SHARED bool probe_every_return;
void probe_all_returns(void);

/* Probes are counted, so each add needs its own remove. Unless probe_everything is set, a frame that is already
 * running the method sees the change only once it is at a probe. A method with a probe has no intrinsic. */
void probe_add(Method *method, uint16_t bci);
void probe_remove(Method *method, uint16_t bci);
bool probe_is_set(const Method *method, uint16_t bci);
bool probe_any_in(const Method *method);
void probe_forget(const Method *method); /* its class is being unloaded */

/* A shortcut does a call without the method's frame. One with a probe, or with a redefined body, can have none. */
bool probe_needs_frame(const Method *method);
bool probe_has_shortcut(const Method *method);
void probe_call_for_real(const Method *callee); /* in every call that was linked to its shortcut */

/* Moves a frame that is at a probe to the newest translation that has this probe too. */
void probe_catch_up(Frame *frame);

/* At a probe under probe_everything: how many values are on the operand stack, each in one register. */
uint32_t probe_stack_depth(const Frame *frame);

/* From now on, this frame's normal return is announced, and so is that of any other that runs the same code. */
void probe_returns_of(Frame *frame);
