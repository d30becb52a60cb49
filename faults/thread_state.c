/* thread_state.c: a ThreadState for each Java thread, made on first use. */
#include "faults/thread_state.h"

#include "faults/checked.h"
#include "faults/jvm.h"

static ThreadState *stored_state(void) {
    void *state = NULL;
    (*jvmti)->GetThreadLocalStorage(jvmti, NULL, &state);
    return state;
}

ThreadState *thread_state_current(void) {
    ThreadState *self = stored_state();
    if (self) return self;
    self = checked(calloc(1, sizeof *self));
    (*jvmti)->SetThreadLocalStorage(jvmti, NULL, self);
    return self;
}

void thread_state_discard(JNIEnv *jni) {
    ThreadState *self = stored_state();
    if (!self) return;
    (*jvmti)->SetThreadLocalStorage(jvmti, NULL, NULL);
    if (self->last_thrown) (*jni)->DeleteWeakGlobalRef(jni, self->last_thrown);
    free(self);
}

jthrowable thread_state_last_thrown(JNIEnv *jni, const ThreadState *self) {
    return self->last_thrown ? (*jni)->NewLocalRef(jni, self->last_thrown) : NULL;
}

ThreadState *thread_state_enter(void) {
    ThreadState *self = thread_state_current();
    if (self->busy) return NULL;
    self->busy = true;
    return self;
}

void thread_state_leave(ThreadState *self) { self->busy = false; }
