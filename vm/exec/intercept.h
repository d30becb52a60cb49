/* intercept.h: puts C code in front of a method that has bytecode. */
#pragma once

#include "vm/core/thread.h"

/* Calls go to this JNI function instead, whose frame is left out of stack traces. Done once, to a boot class's
 * method that is not virtual, before its first call. */
void intercept_method(Method *method, void *jni_function);
/* Runs the method's own bytecode. */
MUST_CHECK bool intercept_call_original(Thread *t, Method *method, const Value *arguments, Value *result);
