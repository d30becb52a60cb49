/* origin.h: tells which region an error came from. Its message alone proves nothing, as any code can write one. */
#pragma once

#include <jvmti.h>

#include "faults/thread_state.h"

/* One Exception event. */
typedef struct {
    jthrowable thrown;
    jmethodID method;
    jlocation location;
} Throw;

/* Returns false if the JVM lacks the classes or fields that the rules rest on. */
bool origin_prepare(JNIEnv *jni);
bool origin_is_overflow(JNIEnv *jni, jthrowable thrown);
bool origin_is_memory_error(JNIEnv *jni, jthrowable thrown); /* an overflow or an OutOfMemoryError */
char *origin_message(JNIEnv *jni, jthrowable thrown);        /* malloc'ed; NULL if it has none */

/* What a ResourceExhausted event says. */
Origin origin_of_exhaustion(jint flags, const char *description);
/* The origin of a memory error, given the refusal, if any, that its thread met just before. */
Origin origin_of(JNIEnv *jni, const Throw *throw, Origin refusal);
