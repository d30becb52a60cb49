/* Overflows.c: the C half of a recursion between Java and C. */
#include <jni.h>

JNIEXPORT jint JNICALL Java_Overflows_throughC(JNIEnv *env, jclass klass, jint depth) {
    jmethodID from_c = (*env)->GetStaticMethodID(env, klass, "fromC", "(I)I");
    return (*env)->CallStaticIntMethod(env, klass, from_c, depth);
}
