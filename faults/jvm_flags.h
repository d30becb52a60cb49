/* jvm_flags.h: what the JVM's own flags say, wherever they came from: the harness, a wrapper or the environment. */
#pragma once

#include <jni.h>
#include <stdbool.h>

typedef struct {
    jlong metaspace_limit; /* -1 if there is none */
    bool has_error_hook;   /* the first OutOfMemoryError dumps the heap, runs a command or ends the process */
} JvmFlags;

JvmFlags jvm_flags_read(JNIEnv *jni);
