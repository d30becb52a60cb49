/* overflow.c: calls a Java method that calls itself. */
#include "faults/overflow.h"

#include "faults/classgen.h"
#include "faults/jvm.h"

/* Large frames fill a stack in few calls, so the error's own trace still reaches down to the program's frames. */
enum { LOCALS = 250 };

static jclass class;
static jmethodID method;

void overflow_prepare(JNIEnv *jni) {
    if (class) return;
    jclass defined = classgen_recursive(jni, LOCALS);
    if (jvm_threw(jni)) return;
    class = jvm_keep(jni, defined);
    method = jvm_static_method(jni, class, CLASSGEN_METHOD, CLASSGEN_SIGNATURE);
}

jthrowable overflow_provoke(JNIEnv *jni) {
    if (!method) return NULL;
    (*jni)->CallStaticVoidMethod(jni, class, method);
    jthrowable thrown = (*jni)->ExceptionOccurred(jni);
    (*jni)->ExceptionClear(jni);
    return thrown;
}
