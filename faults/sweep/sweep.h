/* sweep.h: the agent's other job. With a `sweep` in its plan it serves the driver's natives (Agent.java), and takes
 * JVMTI's events from the faults and the observer. */
#pragma once

#include <jansson.h>
#include <jni.h>

void sweep_begin(JNIEnv *jni, json_t *plan);
