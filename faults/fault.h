/* fault.h: the life of the plan's faults: waiting for a trigger, beginning, in force, and over.
 * Every function is called on a busy thread, without the agent's lock. */
#pragma once

#include "faults/plan.h"
#include "faults/thread_state.h"
#include "faults/trigger.h"

/* Does, before the program starts, whatever might find no room later. */
void fault_prepare_all(JNIEnv *jni, const Plan *plan);
/* Sets triggers in the classes loaded so far, and in one that is prepared later. */
void fault_arm_loaded_classes(JNIEnv *jni);
void fault_arm_class(JNIEnv *jni, jclass class);

/* Begins the faults that fall due here. Returns the overflow to throw in the stopped method, or NULL. */
jthrowable fault_stop_at(JNIEnv *jni, const Stop *stop);
/* Counts a request, and says whether to refuse it. */
bool fault_refuses(JNIEnv *jni, const ThreadState *self, Region region, jlong bytes);

/* Each of these lifts the faults that end with it. */
void fault_error_thrown(JNIEnv *jni, bool out_of_stack);
void fault_frame_popped(JNIEnv *jni, const ThreadState *self);
void fault_thread_ended(JNIEnv *jni, const ThreadState *self);
void fault_program_exits(JNIEnv *jni);

void fault_report_unreached(void);
