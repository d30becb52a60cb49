/* checks.h: the checks that need no `verify`. Without a fault they take the workload's baseline instead, by the same
 * steps in every process, so that all stay alike. */
#pragma once

#include <jni.h>
#include <stdbool.h>

void checks_begin_workload(void);
/* The current thread is about to end with this exception. */
void checks_thread_dies(JNIEnv *jni, const char *exception_class);
void checks_after_run(JNIEnv *jni);
/* Says whether a class can never be initialised. */
bool checks_find_poisoned_class(JNIEnv *jni);
void checks_aborted_tests(jlong count);
void checks_after_verify(void);
