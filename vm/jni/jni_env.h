/* jni_env.h: the JNI function table. A jmethodID is a `Method *`, and a jfieldID is a `Field *`. */
#pragma once

#include "vm/core/thread.h"

/* Every thread's `jni` points at this. */
extern const struct JNINativeInterface_ jni_functions;
