/* ballast_direct.c: fills direct memory with buffers. The class library counts it to the byte, so nothing is refused
 * on the way. */
#include <string.h>

#include "faults/ballast.h"
#include "faults/jvm.h"
#include "faults/usage.h"

enum { LARGEST_BUFFER = 1 << 30 };

static bool is_interrupted(void) {
    jint state = 0;
    (*jvmti)->GetThreadState(jvmti, NULL, &state);
    return state & JVMTI_THREAD_STATE_INTERRUPTED;
}

/* Discarded buffers count until their cleaners have run, and would come back later as extra room. An interrupted
 * thread does not wait for them, as that would cost it its interrupt. */
static void reclaim_discarded_buffers(JNIEnv *jni) {
    jclass reference = jvm_class(jni, "java/lang/ref/Reference");
    jmethodID step = jvm_static_method(jni, reference, "waitForReferenceProcessing", "()Z");
    if (!step) step = jvm_static_method(jni, reference, "tryHandlePending", "(Z)Z"); /* Java 8 */
    (*jvmti)->ForceGarbageCollection(jvmti);
    for (bool more = step; more && !is_interrupted();) {
        more = (*jni)->CallStaticBooleanMethod(jni, reference, step, JNI_FALSE);
        if (jvm_threw(jni)) return;
    }
}

static bool add_buffers(Laying *laying, jlong wanted) {
    JNIEnv *jni = laying->jni;
    jclass class = jvm_class(jni, "java/nio/ByteBuffer");
    jmethodID allocate = jvm_static_method(jni, class, "allocateDirect", "(I)Ljava/nio/ByteBuffer;");
    while (allocate && wanted > 0) {
        jint bytes = wanted > LARGEST_BUFFER ? LARGEST_BUFFER : (jint)wanted;
        jobject buffer = (*jni)->CallStaticObjectMethod(jni, class, allocate, bytes);
        if (jvm_threw(jni)) break;
        ballast_hold(jni, laying->ballast, buffer, bytes);
        wanted -= bytes;
    }
    return wanted == 0 || ballast_fail(laying, "the JVM refused %ld bytes of direct memory below its limit", wanted);
}

bool ballast_lay_direct(Laying *laying) {
    JNIEnv *jni = laying->jni;
    Usage direct;
    if (!usage_measure(jni, REGION_DIRECT, &direct)) return ballast_fail(laying, "direct memory cannot be measured");
    if (direct.used > 0) {
        reclaim_discarded_buffers(jni);
        usage_measure(jni, REGION_DIRECT, &direct);
    }
    if (direct.limit < 0) return ballast_fail(laying, "direct memory has no limit; give it one under `limits`");
    jlong free_bytes = direct.limit - direct.used;
    if (laying->plan->leave > free_bytes) return ballast_fail_no_room(laying, free_bytes);
    return add_buffers(laying, free_bytes - laying->plan->leave);
}

/* Finds the method by its name alone, because the cleaner's class has moved from release to release. */
static jmethodID method_named(JNIEnv *jni, jobject object, const char *wanted) {
    jint count = 0;
    AUTO_DEALLOCATE jmethodID *methods = NULL;
    (*jvmti)->GetClassMethods(jvmti, (*jni)->GetObjectClass(jni, object), &count, &methods);
    for (jint i = 0; i < count; i++) {
        AUTO_DEALLOCATE char *name = NULL;
        (*jvmti)->GetMethodName(jvmti, methods[i], &name, NULL, NULL);
        if (name && strcmp(name, wanted) == 0) return methods[i];
    }
    return NULL;
}

static void free_buffer(JNIEnv *jni, jobject buffer) {
    jmethodID get_cleaner = method_named(jni, buffer, "cleaner");
    jobject cleaner = get_cleaner ? (*jni)->CallObjectMethod(jni, buffer, get_cleaner) : NULL;
    jmethodID clean = !jvm_threw(jni) && cleaner ? method_named(jni, cleaner, "clean") : NULL;
    if (clean) (*jni)->CallVoidMethod(jni, cleaner, clean);
    jvm_threw(jni); /* then the collector frees it */
}

void ballast_free_direct(JNIEnv *jni, const Ballast *ballast) {
    for (size_t i = 0; i < ballast->count; i++) free_buffer(jni, ballast->pieces[i]);
}
