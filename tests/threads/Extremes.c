/* Extremes.c: the natives of Extremes.java, neither of which returns. */
#include <jni.h>
#include <signal.h>

JNIEXPORT jint Java_Extremes_recurse(JNIEnv *env, jclass owner, jint depth) {
    volatile char frame[200] = {(char)depth};
    return depth < 0 ? 0 : Java_Extremes_recurse(env, owner, depth + 1) + frame[0];
}

JNIEXPORT void Java_Extremes_fault(JNIEnv *env, jclass owner) { raise(SIGSEGV); }
