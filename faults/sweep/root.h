/* root.h: the process at the top of a sweep, which chooses the points and forks the others. */
#pragma once

#include <jni.h>

/* Returns only in a fork, which has been given its role and now runs the workload. */
void root_run(JNIEnv *jni);
