/* jvm.h: the agent's handle on the JVM, and small conveniences over JNI and JVMTI.
 * Java threads may be coroutines, so the agent uses JVMTI's monitors and thread-local storage and never C's. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>
#include <stdlib.h>

#include "vm/include/spillway_jvmti.h"

extern jvmtiEnv *jvmti;

/* These are NULL on a JVM without Spillway's extensions. */
extern SpillwayWatchRequests jvm_watch_requests;
extern SpillwayGetRegionUsage jvm_region_usage;
extern SpillwayDumpHeap jvm_dump_heap;
extern SpillwayStopInDebugger jvm_stop_in_debugger;

/* Returns false if the JVM has no JVMTI. */
bool jvm_connect(JavaVM *vm);
bool jvm_has_extensions(void);
void *jvm_extension(const char *id); /* a function, or NULL */
void jvm_set_extension_callback(const char *id, jvmtiExtensionEvent callback);
void jvm_enable(jvmtiEvent event, bool enabled);

/* The one lock over the agent's state. It is reentrant, and is never held while Java code runs. */
void jvm_lock(void);
void jvm_unlock(void);
void jvm_wait(jlong milliseconds);
void jvm_notify_all(void);

/* Clears the pending exception, and says whether there was one. */
bool jvm_threw(JNIEnv *jni);
/* These return NULL, with no exception pending, for what does not exist. They accept a NULL class. */
jclass jvm_class(JNIEnv *jni, const char *name);
jmethodID jvm_method(JNIEnv *jni, jclass owner, const char *name, const char *signature);
jmethodID jvm_static_method(JNIEnv *jni, jclass owner, const char *name, const char *signature);
/* Visits each class that is far enough on to take a breakpoint. */
void jvm_visit_prepared_classes(JNIEnv *jni, void (*visit)(JNIEnv *jni, jclass class));
/* Trades a local reference for a global one. */
jobject jvm_keep(JNIEnv *jni, jobject local);
/* Replaces a weak reference, which may be NULL. */
void jvm_refer_weakly(JNIEnv *jni, jweak *reference, jobject object);

/* Each of these is malloc'ed UTF-8, or NULL if there is no such text. */
char *jvm_string(JNIEnv *jni, jstring string);
char *jvm_class_name(jclass class); /* pkg.Outer$Inner */
char *jvm_source_file(jclass class);
char *jvm_method_name(JNIEnv *jni, jmethodID method); /* pkg.Outer$Inner.name */
char *jvm_thread_name(JNIEnv *jni);                   /* of the current one */
char *jvm_name_of_thread(JNIEnv *jni, jthread thread);
char *jvm_property(const char *name);

void jvm_deallocate(void *memory);

/* A variable so marked is freed when it goes out of scope. */
#define AUTO_FREE __attribute__((cleanup(jvm_free_at)))
#define AUTO_DEALLOCATE __attribute__((cleanup(jvm_deallocate_at)))
static inline void jvm_free_at(void *variable) { free(*(void **)variable); }
static inline void jvm_deallocate_at(void *variable) { jvm_deallocate(*(void **)variable); }
