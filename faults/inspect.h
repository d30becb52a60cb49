/* inspect.h: lets a person look at the moment of the error: in a debugger, or later in a heap dump. */
#pragma once

#include <jni.h>

#include "faults/plan.h"

void inspect_start(const Plan *plan);
/* This thread is about to get an error. Stops a debugger there, the first time that the program is on its stack. */
void inspect_refusal(JNIEnv *jni);
/* The case's error has been thrown, and any ballast is still in place. */
void inspect_error(void);
