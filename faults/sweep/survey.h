/* survey.h: decides which requests of the run with no fault are points, and lists them in the ledger. */
#pragma once

#include "faults/thread_state.h"

void survey_request(JNIEnv *jni, ThreadState *self, Region region, jlong request);
