/* classgen.h: the agent's own classes, written in memory so that it needs no class path and suits every version. */
#pragma once

#include <jni.h>

#define CLASSGEN_METHOD "run"
#define CLASSGEN_SIGNATURE "()V"
enum { CLASSGEN_MAX_PADDING = 60 * 1024 };

/* Both return NULL with an exception pending if the JVM refuses the class. */

/* A class whose one static method is `padding` bytes of code that does nothing. */
jclass classgen_padded(JNIEnv *jni, jobject loader, size_t serial, size_t padding);
/* A class in the boot loader whose one static method has this many locals and calls itself without end. */
jclass classgen_recursive(JNIEnv *jni, int locals);
