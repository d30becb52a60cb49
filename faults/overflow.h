/* overflow.h: a real stack overflow, on demand. */
#pragma once

#include <jni.h>

/* Defines the recursive method, while there is still room for it. */
void overflow_prepare(JNIEnv *jni);
/* Recurses until the JVM throws, and returns what it threw, no longer pending; NULL if it could not begin. */
jthrowable overflow_provoke(JNIEnv *jni);
