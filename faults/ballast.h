/* ballast.h: memory that the agent takes, so that the program's own request fails inside the JVM.
 * B1. Ballast is held by global references alone, so dropping it needs no Java heap and no Java stack.
 * B2. It is laid on a busy thread: the errors that this provokes are not the program's.
 * B3. Laying stops at about the region's limit even if the JVM never refuses. */
#pragma once

#include <jni.h>
#include <stdbool.h>

#include "faults/jvm_flags.h"
#include "faults/plan.h"
#include "faults/thread_state.h"

typedef struct {
    jobject *pieces;
    size_t count, capacity;
    jlong bytes;
} Ballast;

/* One attempt to fill a region. */
typedef struct {
    JNIEnv *jni;
    ThreadState *thread;
    const FaultPlan *plan;
    JvmFlags flags;
    Ballast *ballast;
    char failure[256]; /* why it returned false */
    bool unsupported;  /* this JVM cannot have such a fault */
} Laying;

/* Lays the kind that the plan asks for, by one of the next three. */
bool ballast_lay(Laying *laying);
bool ballast_lay_heap(Laying *laying); /* arrays or interned strings */
bool ballast_lay_classes(Laying *laying);
bool ballast_lay_direct(Laying *laying);
/* Gives direct memory back at once, which dropping alone does not. Runs Java code. */
void ballast_free_direct(JNIEnv *jni, const Ballast *ballast);

/* Takes over a local reference. */
void ballast_hold(JNIEnv *jni, Ballast *ballast, jobject piece, jlong bytes);
void ballast_drop(JNIEnv *jni, Ballast *ballast);

/* These say why a laying failed, and return false. */
bool ballast_fail(Laying *laying, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool ballast_fail_no_room(Laying *laying, jlong free_bytes);
bool ballast_fail_limit_ignored(Laying *laying, jlong limit);
