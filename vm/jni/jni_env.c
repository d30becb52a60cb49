#include "vm/jni/jni_functions.h"

#define AS_SLOT(name) .name = jni_##name,
const struct JNINativeInterface_ jni_functions = {JNI_FUNCTIONS(AS_SLOT)};

#define AS_ELEMENT(name) 0,
enum { RESERVED_SLOTS = 4 };
_Static_assert(sizeof jni_functions == (RESERVED_SLOTS + sizeof(char[]){JNI_FUNCTIONS(AS_ELEMENT)}) * sizeof(void *),
               "every slot has a function");

jint jni_GetVersion(JNIEnv *env) { return JNI_VERSION_10; }
