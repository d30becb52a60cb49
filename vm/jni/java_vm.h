/* java_vm.h: JNI's invocation interface. */
#pragma once

#include "vm/base/base.h"

#include <jni.h>

/* The first call comes from the OS thread that the VM runs on. */
JavaVM *java_vm(void);

/* Answers GetEnv for a version of JVMTI. */
SHARED jint (*java_vm_new_tool_env)(void **env, jint version);
