/* trigger.h: counts arrivals at a method or a line, by breakpoints. The caller holds the agent's lock. */
#pragma once

#include <jvmti.h>

#include "faults/plan.h"
#include "faults/thread_state.h"

/* How near the trigger has come to finding its place. */
typedef enum { SEEN_NOTHING, SEEN_CLASS, SEEN_NO_CODE, SEEN_PLACE } TriggerSeen;

typedef struct {
    const TriggerPlan *plan;
    TriggerSeen seen;
    json_int_t arrivals;
} Trigger;

/* A thread at a breakpoint. */
typedef struct {
    ThreadState *thread;
    jmethodID method;
    jlocation location;
    bool jumped_back; /* it came by a jump to the method's start, not by a call */
    bool enters_main;
} Stop;

Stop trigger_stop(ThreadState *self, jmethodID method, jlocation location);
/* Sets the trigger's breakpoints in a prepared class, if it has any there. */
void trigger_arm(JNIEnv *jni, Trigger *trigger, jclass class);
/* True once: at the arrival that the plan names. */
bool trigger_reached(Trigger *trigger, const Stop *stop);
json_t *trigger_why_unreached(const Trigger *trigger);
