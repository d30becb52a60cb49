/* java_vm.h: JNI's invocation interface. */
#pragma once

#include "vm/base/base.h"

#include <jni.h>

/* From the first call on, JNI_GetCreatedJavaVMs finds it. */
JavaVM *java_vm(void);
bool java_vm_supports(jint version);

/* Answers GetEnv for a version of JVMTI. */
SHARED jint (*java_vm_new_tool_env)(void **env, jint version);
