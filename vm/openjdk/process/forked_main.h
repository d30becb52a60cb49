/* forked_main.h: runs the program of a forked VM, whose launcher was told of another. It makes the calls into Java that
 * the launcher makes, in the same order, since each one moves the seeded schedule and the heap. */
#pragma once

#include "vm/openjdk/process/fork_server.h"

#include <jni.h>

_Noreturn void forked_main_run(JavaVM *vm, JNIEnv *env, ProgramWords words);
