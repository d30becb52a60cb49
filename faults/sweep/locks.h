/* locks.h: finds java.util.concurrent locks that are held by a thread which will never release them. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>

bool locks_prepare(JNIEnv *jni);
void locks_note_stop(jmethodID method, jlocation location); /* at every breakpoint */
bool locks_watch_was_lost(void);                            /* as breakpoint_was_lost */
/* Counts them, garbage included, and describes one in memory that the caller frees. */
int locks_count_abandoned(JNIEnv *jni, char **description);
