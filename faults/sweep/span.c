/* span.c: see span.h. */
#include "faults/sweep/span.h"

#include <string.h>

#include "faults/breakpoint.h"
#include "faults/frames.h"
#include "faults/jvm.h"
#include "faults/sweep/ledger.h"
#include "faults/sweep/settings.h"

Span span = {.workload = -1};
static _Atomic int other_threads;

void span_expect(JNIEnv *jni, jmethodID method, bool may_exit) {
    if (++span.workload == MOST_WORKLOADS) ledger_give_up("the class has more than %d tests", MOST_WORKLOADS);
    free(span.entry);
    span.entry = jvm_method_name(jni, method);
    span.may_exit = may_exit;
    breakpoint_clear(&span);
    if (!breakpoint_set(&span, method, 0, 1)) ledger_give_up("%s has no bytecode to sweep", span.entry);
}

bool span_starts_at(jmethodID method, jlocation location) {
    return !span.open && breakpoint_roles(&span, method, location);
}

void span_require_entry_seen(void) {
    if (breakpoint_was_lost(&span))
        ledger_give_up("another agent redefined %s, so its points could go unseen", span.entry);
}

void span_watch_regions(bool watch) {
    for (Region region = 0; jvm_has_extensions() && region < REGION_COUNT; region++)
        if (settings.regions[region]) jvm_watch_requests(jvmti, region, watch);
}

/* A thread that is already deep in its stack has proved that there is room down to there. */
static void note_other_threads_depths(JNIEnv *jni) {
    jint count = 0;
    AUTO_DEALLOCATE jthread *threads = NULL;
    (*jvmti)->GetAllThreads(jvmti, &count, &threads);
    for (jint i = 0; i < count; i++) {
        ThreadState *state = NULL;
        (*jvmti)->GetThreadLocalStorage(jvmti, threads[i], (void **)&state);
        if (state) (*jvmti)->GetFrameCount(jvmti, threads[i], &state->deepest);
        (*jni)->DeleteLocalRef(jni, threads[i]);
    }
}

void span_open(JNIEnv *jni, ThreadState *self, jthread thread) {
    if (span.thread) (*jni)->DeleteGlobalRef(jni, span.thread);
    span.thread = (*jni)->NewGlobalRef(jni, thread);
    span.state = self;
    span.outer_frames = frames_depth() - 1;
    span.open = true;
    if (jvm_has_extensions()) note_other_threads_depths(jni);
    self->deepest = self->deepest_initialising = self->deepest_linking = 1;
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_FRAME_POP, thread);
    (*jvmti)->NotifyFramePop(jvmti, thread, 0);
    span_watch_regions(true);
}

void span_close(void) {
    span.open = false;
    span_watch_regions(false);
}

bool span_includes(const ThreadState *self) { return span.open && (self == span.state || self->is_workloads); }

jint span_depth(const ThreadState *self) { return frames_depth() - (self == span.state ? span.outer_frames : 0); }

/* The JDK starts cleaners and process reapers when it first needs them. */
static bool serves_the_jdk(JNIEnv *jni, jthread thread) {
    AUTO_FREE char *class = jvm_class_name((*jni)->GetObjectClass(jni, thread));
    AUTO_FREE char *name = jvm_thread_name(jni);
    return (class && strcmp(class, "jdk.internal.misc.InnocuousThread") == 0) ||
           (name && (strcmp(name, "process reaper") == 0 || strncmp(name, "JDWP ", strlen("JDWP ")) == 0));
}

void span_thread_started(JNIEnv *jni, jthread thread) {
    if (serves_the_jdk(jni, thread)) return;
    thread_state_current()->is_workloads = true;
    other_threads++;
}

void span_thread_ended(JNIEnv *jni) {
    other_threads -= thread_state_current()->is_workloads;
    thread_state_discard(jni);
}

bool span_has_other_threads(void) { return other_threads > 0; }
