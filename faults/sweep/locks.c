/* locks.c: see locks.h. */
#include "faults/sweep/locks.h"

#include <stdio.h>
#include <string.h>

#include "faults/breakpoint.h"
#include "faults/jvm.h"
#include "faults/sweep/span.h"

enum { LOCK_TAG = 1, READ_HOLDS_SHIFT = 16, IDLE_FRAMES = 16 };

static bool any_used;
static jclass ownable, read_write;
static jfieldID exclusive_owner, state, first_reader;

/* Searching the heap is the dearest check, and most workloads never take such a lock. */
static bool watch_for_first_use(JNIEnv *jni) {
    jmethodID own = jvm_method(jni, ownable, "setExclusiveOwnerThread", "(Ljava/lang/Thread;)V");
    jmethodID share = jvm_method(jni, read_write, "<init>", "()V");
    return own && share && breakpoint_set(&any_used, own, 0, 1) && breakpoint_set(&any_used, share, 0, 1);
}

void locks_note_stop(jmethodID method, jlocation location) {
    if (!breakpoint_roles(&any_used, method, location)) return;
    any_used = true;
    breakpoint_clear(&any_used);
}

bool locks_prepare(JNIEnv *jni) {
    ownable = jvm_keep(jni, jvm_class(jni, "java/util/concurrent/locks/AbstractOwnableSynchronizer"));
    read_write = jvm_keep(jni, jvm_class(jni, "java/util/concurrent/locks/ReentrantReadWriteLock$Sync"));
    return ownable && read_write && watch_for_first_use(jni) &&
           (exclusive_owner = (*jni)->GetFieldID(jni, ownable, "exclusiveOwnerThread", "Ljava/lang/Thread;")) &&
           (state = (*jni)->GetFieldID(jni, read_write, "state", "I")) &&
           (first_reader = (*jni)->GetFieldID(jni, read_write, "firstReader", "Ljava/lang/Thread;")) &&
           (*jvmti)->AddCapabilities(jvmti, &(jvmtiCapabilities){.can_tag_objects = 1}) == JVMTI_ERROR_NONE;
}

static bool is_idle_pool_thread(JNIEnv *jni, jthread thread) {
    jvmtiFrameInfo frames[IDLE_FRAMES];
    jint count = 0;
    (*jvmti)->GetStackTrace(jvmti, thread, 0, IDLE_FRAMES, frames, &count);
    for (jint i = 0; i < count; i++) {
        AUTO_FREE char *name = jvm_method_name(jni, frames[i].method);
        if (name && (strcmp(name, "java.util.concurrent.ThreadPoolExecutor.getTask") == 0 ||
                     strcmp(name, "java.util.concurrent.ForkJoinPool.awaitWork") == 0))
            return true;
    }
    return false;
}

/* Any other thread may be in the middle of its critical section. */
static bool will_never_unlock(JNIEnv *jni, jthread owner) {
    jint thread_state = 0;
    (*jvmti)->GetThreadState(jvmti, owner, &thread_state);
    if (!(thread_state & JVMTI_THREAD_STATE_ALIVE) || (*jni)->IsSameObject(jni, owner, span.thread)) return true;
    return thread_state & JVMTI_THREAD_STATE_PARKED && is_idle_pool_thread(jni, owner);
}

static jthread owner_of(JNIEnv *jni, jobject lock, const char **mode) {
    jthread owner = (*jni)->GetObjectField(jni, lock, exclusive_owner);
    *mode = "";
    if (owner || !(*jni)->IsInstanceOf(jni, lock, read_write)) return owner;
    *mode = " for reading";
    return (*jni)->GetIntField(jni, lock, state) >> READ_HOLDS_SHIFT ? (*jni)->GetObjectField(jni, lock, first_reader)
                                                                     : NULL;
}

static char *describe(JNIEnv *jni, jobject lock, jthread owner, const char *mode) {
    AUTO_FREE char *class = jvm_class_name((*jni)->GetObjectClass(jni, lock));
    AUTO_FREE char *name = jvm_name_of_thread(jni, owner);
    char *text;
    return asprintf(&text, "a %s is still held%s by thread \"%s\"", class, mode, name) < 0 ? NULL : text;
}

static jvmtiIterationControl JNICALL tag_lock(jlong class_tag, jlong bytes, jlong *tag, void *unused) {
    *tag = LOCK_TAG;
    return JVMTI_ITERATION_CONTINUE;
}

int locks_count_abandoned(JNIEnv *jni, char **description) {
    if (!any_used) return 0;
    jint count = 0, abandoned = 0;
    AUTO_DEALLOCATE jobject *locks = NULL;
    (*jvmti)->IterateOverInstancesOfClass(jvmti, ownable, JVMTI_HEAP_OBJECT_EITHER, tag_lock, NULL);
    (*jni)->PushLocalFrame(jni, 16); /* so that no reference of ours keeps a lock alive afterwards */
    (*jvmti)->GetObjectsWithTags(jvmti, 1, &(jlong){LOCK_TAG}, &count, &locks, NULL);
    for (jint i = 0; i < count; i++) {
        const char *mode;
        jthread owner = owner_of(jni, locks[i], &mode);
        if (!owner || !will_never_unlock(jni, owner)) continue;
        abandoned++;
        free(*description);
        *description = describe(jni, locks[i], owner, mode);
    }
    (*jni)->PopLocalFrame(jni, NULL);
    return abandoned;
}
