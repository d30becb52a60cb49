/* native_call.h: calls the JNI function of a native method. */
#pragma once

#include "vm/core/thread.h"

/* The room that native_call needs to remember how to call this method. */
size_t native_signature_bytes(const Method *method);
/* t->frame holds the arguments. `signature` starts zeroed, and does not move. */
MUST_CHECK bool native_call(Thread *t, void *signature, Value *result);
