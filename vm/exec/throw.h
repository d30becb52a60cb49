/* throw.h: makes the exceptions that the VM itself throws. */
#pragma once

#include "vm/core/thread.h"

/* Makes the errors that must be ready before memory runs out. */
MUST_CHECK bool throw_init(Thread *t);

/* See Upcalls. */
void throw_new(Thread *t, const char *class_name, const char *message, Handle cause);
void throw_preallocated(Thread *t, const char *message);
/* Runs no Java code, since there is no room for any. `message` may be NULL. Always false. */
bool throw_stack_overflow(Thread *t, const char *message);
