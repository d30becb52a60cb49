/* locks.c: see locks.h. */
#include "faults/sweep/locks.h"

#include <stdio.h>
#include <string.h>

#include "faults/breakpoint.h"
#include "faults/checked.h"
#include "faults/jvm.h"
#include "faults/sweep/span.h"

enum { LOCK_TAG = 1, READ_HOLDS_SHIFT = 16, STAMP_HOLDS_MASK = 0xff, IDLE_FRAMES = 16 };

static bool any_owned, any_stamped; /* also the owners of the breakpoints that set them */
static jclass ownable, read_write, stamped;
static jfieldID exclusive_owner, state, first_reader, stamp;

/* Searching the heap is the dearest check, and most workloads never take such a lock. */
static bool watch_for_use(JNIEnv *jni, bool *used, jclass class, const char *name, const char *signature) {
    jmethodID method = jvm_method(jni, class, name, signature);
    return method && breakpoint_set(used, method, 0, 1);
}

static void note_use(bool *used, jmethodID method, jlocation location) {
    if (!breakpoint_roles(used, method, location)) return;
    *used = true;
    breakpoint_clear(used);
}

void locks_note_stop(jmethodID method, jlocation location) {
    note_use(&any_owned, method, location);
    note_use(&any_stamped, method, location);
}

bool locks_watch_was_lost(void) { return breakpoint_was_lost(&any_owned) || breakpoint_was_lost(&any_stamped); }

bool locks_prepare(JNIEnv *jni) {
    ownable = jvm_keep(jni, jvm_class(jni, "java/util/concurrent/locks/AbstractOwnableSynchronizer"));
    read_write = jvm_keep(jni, jvm_class(jni, "java/util/concurrent/locks/ReentrantReadWriteLock$Sync"));
    stamped = jvm_keep(jni, jvm_class(jni, "java/util/concurrent/locks/StampedLock"));
    return watch_for_use(jni, &any_owned, ownable, "setExclusiveOwnerThread", "(Ljava/lang/Thread;)V") &&
           watch_for_use(jni, &any_owned, read_write, "<init>", "()V") &&
           watch_for_use(jni, &any_stamped, stamped, "<init>", "()V") &&
           (exclusive_owner = (*jni)->GetFieldID(jni, ownable, "exclusiveOwnerThread", "Ljava/lang/Thread;")) &&
           (state = (*jni)->GetFieldID(jni, read_write, "state", "I")) &&
           (first_reader = (*jni)->GetFieldID(jni, read_write, "firstReader", "Ljava/lang/Thread;")) &&
           (stamp = (*jni)->GetFieldID(jni, stamped, "state", "J")) &&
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
    *mode = "";
    /* This kind does not know its holder, so it can be blamed only on a thread that is alone. */
    if ((*jni)->IsInstanceOf(jni, lock, stamped))
        return (*jni)->GetLongField(jni, lock, stamp) & STAMP_HOLDS_MASK && !span_has_other_threads() ? span.thread
                                                                                                      : NULL;
    jthread owner = (*jni)->GetObjectField(jni, lock, exclusive_owner);
    if (owner || !(*jni)->IsInstanceOf(jni, lock, read_write)) return owner;
    *mode = " for reading";
    return (*jni)->GetIntField(jni, lock, state) >> READ_HOLDS_SHIFT ? (*jni)->GetObjectField(jni, lock, first_reader)
                                                                     : NULL;
}

static char *describe(JNIEnv *jni, jobject lock, jthread owner, const char *mode) {
    AUTO_FREE char *class = jvm_class_name((*jni)->GetObjectClass(jni, lock));
    AUTO_FREE char *name = jvm_name_of_thread(jni, owner);
    return checked_format("a %s is still held%s by thread \"%s\"", class, mode, name);
}

static jvmtiIterationControl JNICALL tag_lock(jlong class_tag, jlong bytes, jlong *tag, void *unused) {
    *tag = LOCK_TAG;
    return JVMTI_ITERATION_CONTINUE;
}

int locks_count_abandoned(JNIEnv *jni, char **description) {
    if (!any_owned && !any_stamped) return 0;
    jint count = 0, abandoned = 0;
    AUTO_DEALLOCATE jobject *locks = NULL;
    if (any_owned) (*jvmti)->IterateOverInstancesOfClass(jvmti, ownable, JVMTI_HEAP_OBJECT_EITHER, tag_lock, NULL);
    if (any_stamped) (*jvmti)->IterateOverInstancesOfClass(jvmti, stamped, JVMTI_HEAP_OBJECT_EITHER, tag_lock, NULL);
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
