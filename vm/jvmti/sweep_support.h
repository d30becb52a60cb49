/* sweep_support.h: the extension functions with which an agent tries faults in forks of the VM. */
#pragma once

#include "vm/jvmti/env.h"

jvmtiError sweep_support_is_reserved(jvmtiEnv *jvmti, jmethodID method, jboolean *reserved);
jvmtiError sweep_support_is_linking(jvmtiEnv *jvmti, jboolean *linking);
jvmtiError sweep_support_link_boot_class(jvmtiEnv *jvmti, const char *name);
jvmtiError sweep_support_confine(jvmtiEnv *jvmti, const char *scratch, const char *copies);
jvmtiError sweep_support_fork(jvmtiEnv *jvmti, jint seconds, jint *status);
jvmtiError sweep_support_get_progress(jvmtiEnv *jvmti, jlong *work, jlong *nanos);
jvmtiError sweep_support_pause_counting(jvmtiEnv *jvmti, jboolean paused);
jvmtiError sweep_support_set_watchdog(jvmtiEnv *jvmti, jlong work, jlong nanos, SpillwayStalled stalled);
