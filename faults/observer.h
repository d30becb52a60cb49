/* observer.h: finds the case's error among all that is thrown, and sees whether it ends its thread. */
#pragma once

#include "faults/origin.h"
#include "faults/plan.h"
#include "faults/thread_state.h"

void observer_start(const Plan *plan);
/* Returns true for a new memory error of the program's, whether or not it is the first. */
bool observer_thrown(JNIEnv *jni, ThreadState *self, const Throw *throw);
/* What the thread threw last has left its last frame. */
void observer_uncaught(JNIEnv *jni, const ThreadState *self);
