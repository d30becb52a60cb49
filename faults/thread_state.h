/* thread_state.h: what the agent knows of one Java thread. Only that thread touches it. */
#pragma once

#include <jni.h>
#include <stdbool.h>

#include "faults/region.h"

/* Which region an error came from, and what that rests on. */
typedef struct {
    Region region;
    const char *evidence; /* one of EVIDENCE_*; NULL if nothing is known */
    bool injected;        /* a `fail` fault refused the request */
} Origin;

typedef struct {
    bool is_main;
    bool busy;              /* it is running the agent's code: its calls and errors are not the program's */
    Origin refusal;         /* the JVM has refused it memory, and the error is yet to be thrown */
    jweak last_thrown;      /* weak, so that it keeps no class loader alive */
    bool holds_case_error;  /* it threw the case's error, and the JVM has not used that object for another since */
    jmethodID jumping_back; /* its next instruction may be a jump to the start of this method */
    bool is_workloads;      /* a sweep's workload started it */
    /* Its most frames in a sweep's span: in all, under the program's initialisers, and under the JDK's. */
    jint deepest, deepest_initialising, deepest_linking;
} ThreadState;

ThreadState *thread_state_current(void);
void thread_state_discard(JNIEnv *jni);
jthrowable thread_state_last_thrown(JNIEnv *jni, const ThreadState *self); /* a local reference, or NULL */

/* Brackets the agent's own work. `enter` returns NULL, and needs no `leave`, if the thread is busy already. */
ThreadState *thread_state_enter(void);
void thread_state_leave(ThreadState *self);
