/* context.h: all that the threads need of the CPU. */
#pragma once

#include "vm/base/base.h"

/* Lays out a stack so that the first switch to the result calls `entry`, which must never return. */
void *context_new(char *stack_high, void (*entry)(void));
/* Stores the caller's context in *save and continues `resume`. */
void context_switch(void **save, void *resume);
void context_call_on_stack(void *argument, void (*function)(void *), char *stack_high);
/* The instruction at which a signal arrived, from its handler's third argument. */
void *context_interrupted_at(const void *signal_context);
