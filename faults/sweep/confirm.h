/* confirm.h: reproduces a finding on any JVM, by really exhausting its region at the same instruction, reached by the
 * same calls for the same time. Every function is called on a busy thread. */
#pragma once

#include <jvmti.h>

#include "faults/thread_state.h"

void confirm_start(JNIEnv *jni);
void confirm_arm_class(JNIEnv *jni, jclass class);
/* Returns the overflow to throw in the stopped method, or NULL. */
jthrowable confirm_stop_at(JNIEnv *jni, ThreadState *self, jmethodID method, jlocation location);
void confirm_release(JNIEnv *jni);
