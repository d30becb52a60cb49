/* locks.h: finds java.util.concurrent locks that are held by a thread which will never release them. */
#pragma once

#include <jni.h>
#include <stdbool.h>

bool locks_prepare(JNIEnv *jni);
/* Counts them, garbage included, and describes one in memory that the caller frees. */
int locks_count_abandoned(JNIEnv *jni, char **description);
