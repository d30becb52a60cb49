/* discards.c: wraps four entries of the JNI function table. */
#include "faults/discards.h"

#include "faults/frames.h"
#include "faults/jvm.h"

static const jniNativeInterface *original;
static DiscardListener *listener;

static bool find_programs_native_method(JNIEnv *jni, Throw *throw) {
    return (*jvmti)->GetFrameLocation(jvmti, NULL, 0, &throw->method, &throw->location) == JVMTI_ERROR_NONE &&
           throw->location < 0 && frames_is_program_method(jni, throw->method);
}

/* Leaves the exception pending, as it was. */
static void report_pending(JNIEnv *jni) {
    if (!original->ExceptionCheck(jni) || thread_state_current()->busy) return;
    Throw throw = {.thrown = original->ExceptionOccurred(jni)};
    original->ExceptionClear(jni);
    if (find_programs_native_method(jni, &throw)) listener(jni, &throw);
    original->Throw(jni, throw.thrown);
    original->DeleteLocalRef(jni, throw.thrown);
}

static void JNICALL exception_clear(JNIEnv *jni) {
    report_pending(jni);
    original->ExceptionClear(jni);
}

static void JNICALL exception_describe(JNIEnv *jni) {
    report_pending(jni);
    original->ExceptionDescribe(jni);
}

static jint JNICALL throw_object(JNIEnv *jni, jthrowable thrown) {
    report_pending(jni);
    return original->Throw(jni, thrown);
}

static jint JNICALL throw_new(JNIEnv *jni, jclass class, const char *message) {
    report_pending(jni);
    return original->ThrowNew(jni, class, message);
}

/* The JVM makes both copies, since its table may be longer than the one that this was compiled with. */
bool discards_watch(DiscardListener *new_listener) {
    jniNativeInterface *kept = NULL;
    AUTO_DEALLOCATE jniNativeInterface *table = NULL;
    if ((*jvmti)->GetJNIFunctionTable(jvmti, &kept) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetJNIFunctionTable(jvmti, &table) != JVMTI_ERROR_NONE)
        return false;
    original = kept;
    listener = new_listener;
    table->ExceptionClear = exception_clear;
    table->ExceptionDescribe = exception_describe;
    table->Throw = throw_object;
    table->ThrowNew = throw_new;
    return (*jvmti)->SetJNIFunctionTable(jvmti, table) == JVMTI_ERROR_NONE;
}
