/* span.h: the time during which the workload's method is running, and so requests are points. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>

#include "faults/thread_state.h"

typedef struct {
    int workload;  /* how many came before this one: a JUnit class has one for each test */
    char *entry;   /* the method's name */
    bool may_exit; /* it is a main method */
    bool open;
    jthread thread; /* on which it ran last */
    const ThreadState *state;
    jint outer_frames; /* below the method's own */
} Span;

extern Span span;

void span_expect(JNIEnv *jni, jmethodID method, bool may_exit);
bool span_starts_at(jmethodID method, jlocation location);
/* Gives up if the method was redefined, which removes the breakpoint at its start. */
void span_require_entry_seen(void);
void span_open(JNIEnv *jni, ThreadState *self, jthread thread);
void span_close(void);
void span_watch_regions(bool watch);

/* Whether the requests of this thread are the workload's. */
bool span_includes(const ThreadState *self);
/* How many of the thread's frames are. */
jint span_depth(const ThreadState *self);

void span_thread_started(JNIEnv *jni, jthread thread);
void span_thread_ended(JNIEnv *jni);
bool span_has_other_threads(void);
