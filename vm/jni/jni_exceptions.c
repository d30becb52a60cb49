/* jni_exceptions.c: throwing, and looking at the pending exception. */
#include "vm/core/exception.h"
#include "vm/exec/call.h"
#include "vm/jni/jni_functions.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"

#include <stdio.h>
#include <stdlib.h>

jint jni_Throw(JNIEnv *env, jthrowable throwable) {
    if (!handle_get(throwable)) return JNI_ERR;
    exception_set(thread_of_env(env), handle_get(throwable));
    return JNI_OK;
}

/* If the exception cannot be made, the reason is thrown instead. */
jint jni_ThrowNew(JNIEnv *env, jclass mirror, const char *message) {
    Thread *t = thread_of_env(env);
    HANDLE_SCOPE(t);
    exception_take(t);
    jmethodID constructor = jni_GetMethodID(env, mirror, "<init>", message ? "(Ljava/lang/String;)V" : "()V");
    jstring text = constructor ? jni_NewStringUTF(env, message) : NULL;
    if (!t->exception) jni_Throw(env, jni_NewObject(env, mirror, constructor, text));
    return JNI_OK;
}

jthrowable jni_ExceptionOccurred(JNIEnv *env) { return jni_local(env, thread_of_env(env)->exception); }

jboolean jni_ExceptionCheck(JNIEnv *env) { return thread_of_env(env)->exception != NULL; }

void jni_ExceptionClear(JNIEnv *env) { exception_take(thread_of_env(env)); }

void jni_ExceptionDescribe(JNIEnv *env) {
    Thread *t = thread_of_env(env);
    Object *throwable = exception_take(t);
    if (!throwable || object_is_instance(throwable, known.ThreadDeath)) return;
    Object *name = t->object ? object_get_ref(t->object, known.thread_name) : NULL;
    AUTO_FREE char *text = name ? string_to_text(name) : NULL;
    if (text) fprintf(stderr, "Exception in thread \"%s\" ", text);
    Method *print = BOOT_METHOD(known.Throwable, "printStackTrace", "()V");
    if (!call_virtual(t, print, ARGUMENTS(REF_VALUE(throwable)), NULL)) exception_take(t);
}

void jni_FatalError(JNIEnv *env, const char *message) {
    printf("FATAL ERROR in native method: %s\n", message);
    FOR_EACH_FRAME (frame, thread_of_env(env)) {
        AUTO_FREE char *owner = class_external_name(frame_method(frame)->owner);
        printf("\tat %s.%s\n", owner, frame_method(frame)->name->text);
    }
    fflush(stdout);
    abort();
}
