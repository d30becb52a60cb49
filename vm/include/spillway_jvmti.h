/* spillway_jvmti.h: the JVMTI extensions of Spillway's VM, and the only VM header that an agent may include.
 * An agent finds them by id with GetExtensionFunctions and GetExtensionEvents. */
#pragma once

#include <jvmti.h>

typedef enum {
    SPILLWAY_REGION_STACK,
    SPILLWAY_REGION_HEAP,
    SPILLWAY_REGION_METASPACE,
    SPILLWAY_REGION_PERMGEN,
    SPILLWAY_REGION_DIRECT,
    SPILLWAY_REGION_NATIVE,
    SPILLWAY_REGION_COUNT
} SpillwayRegion;

/* Turns the Request event on or off for one region, in all threads. Off, a gate costs nothing. */
#define SPILLWAY_WATCH_REQUESTS "spillway.WatchRequests"
typedef jvmtiError (*SpillwayWatchRequests)(jvmtiEnv *jvmti, jint region, jboolean watch);

/* From now on this environment's Exception event comes only for a StackOverflowError or OutOfMemoryError, for a
 * thread's first throw after a Refused event, and for any other as it leaves the thread's outermost method. */
#define SPILLWAY_SKIP_CAUGHT_EXCEPTIONS "spillway.SkipCaughtExceptions"
typedef jvmtiError (*SpillwaySkipCaughtExceptions)(jvmtiEnv *jvmti);

/* The bytes in use and the limit (-1 if there is none). For the stack, those of the calling thread. */
#define SPILLWAY_GET_REGION_USAGE "spillway.GetRegionUsage"
typedef jvmtiError (*SpillwayGetRegionUsage)(jvmtiEnv *jvmti, jint region, jlong *used, jlong *limit);

/* Writes the heap as it is, in HPROF format, to a new file; gzipped if its name ends in ".gz". It neither collects nor
 * allocates. `thread_ran_out` marks the current thread as the one that an OutOfMemoryError is thrown in. Gives
 * JVMTI_ERROR_ACCESS_DENIED, with errno set, if the file cannot be written. */
#define SPILLWAY_DUMP_HEAP "spillway.DumpHeap"
typedef jvmtiError (*SpillwayDumpHeap)(jvmtiEnv *jvmti, const char *path, jboolean thread_ran_out);

/* Suspends all threads as if the current one had finished a step, and returns when the debugger resumes it. Gives
 * JVMTI_ERROR_NOT_AVAILABLE unless a debugger is attached through -agentlib:jdwp=transport=jvm. */
#define SPILLWAY_STOP_IN_DEBUGGER "spillway.StopInDebugger"
typedef jvmtiError (*SpillwayStopInDebugger)(jvmtiEnv *jvmti);

/* Event: the current thread asks a watched region for one allocation, frame, class definition, direct buffer,
 * thread or Unsafe block. Setting *refuse fails it by the same path as a real shortage. It is not posted for
 * retries, for creating the error, for the VM's bookkeeping or for work done inside any agent callback.
 * For a frame, the caller is on top of the stack. */
#define SPILLWAY_REQUEST_EVENT "spillway.Request"
typedef void (*SpillwayRequestEvent)(jvmtiEnv *jvmti, JNIEnv *jni, jint region, jlong bytes, jboolean *refuse);

/* Event: a region has refused the current thread, really or on an agent's word, and the next StackOverflowError or
 * OutOfMemoryError that this thread throws is the result. It is posted inside agent callbacks too. */
#define SPILLWAY_REFUSED_EVENT "spillway.Refused"
typedef void (*SpillwayRefusedEvent)(jvmtiEnv *jvmti, JNIEnv *jni, jint region, jlong bytes, jboolean injected);

/* Whether the method is annotated @ReservedStackAccess, so that an overflow in it or its callees is put off. */
#define SPILLWAY_IS_RESERVED_STACK_METHOD "spillway.IsReservedStackMethod"
typedef jvmtiError (*SpillwayIsReservedStackMethod)(jvmtiEnv *jvmti, jmethodID method, jboolean *reserved);

/* Whether the VM is resolving or initialising for the innermost frame, which it does once for each instruction. */
#define SPILLWAY_IS_LINKING "spillway.IsLinking"
typedef jvmtiError (*SpillwayIsLinking)(jvmtiEnv *jvmti, jboolean *linking);

/* Loads and links a class of the boot loader, such as "java/util/TreeMap", and does not initialise it. */
#define SPILLWAY_LINK_BOOT_CLASS "spillway.LinkBootClass"
typedef jvmtiError (*SpillwayLinkBootClass)(jvmtiEnv *jvmti, const char *name);

/* Prepares for Fork, and keeps the program away from the user's files. From now on the class library changes files
 * only below `scratch`. A change to any other path is made to a copy below `copies`, which this process and its
 * children see in the path's place. Both are absolute. Descriptors that are open now count as the agent's. */
#define SPILLWAY_CONFINE "spillway.Confine"
typedef jvmtiError (*SpillwayConfine)(jvmtiEnv *jvmti, const char *scratch, const char *copies);

/* Forks the VM, with all its threads. In the child it returns at once, with *status set to SPILLWAY_IN_CHILD; the child
 * must end the process, and SIGALRM kills it after `seconds` unless that is 0. The parent does nothing until the child
 * has ended, gets its wait status, and finds its descriptors as it left them. A child that the system refuses memory
 * dies of SIGKILL.
 * JVMTI_ERROR_NOT_AVAILABLE if the two would share something: a socket, pipe or file open for writing, or an OS thread.
 * JVMTI_ERROR_OUT_OF_MEMORY if the system refuses. */
#define SPILLWAY_FORK "spillway.Fork"
#define SPILLWAY_IN_CHILD (-1)
typedef jvmtiError (*SpillwayFork)(jvmtiEnv *jvmti, jint seconds, jint *status);

/* The calls and backward branches that the program's threads have made, and the nanoseconds on the VM's clock. */
#define SPILLWAY_GET_PROGRESS "spillway.GetProgress"
typedef jvmtiError (*SpillwayGetProgress)(jvmtiEnv *jvmti, jlong *work, jlong *nanos);

/* Stops or resumes the counting of lines, in this process and its later forks. See spillway_counters.h. */
#define SPILLWAY_PAUSE_COUNTING "spillway.PauseCounting"
typedef jvmtiError (*SpillwayPauseCounting)(jvmtiEnv *jvmti, jboolean paused);

/* Calls `stalled` once either has grown by so much, or no thread can ever run again. It is told what each thread is
 * doing, may call neither JNI nor JVMTI, and is expected to end the process. */
#define SPILLWAY_SET_WATCHDOG "spillway.SetWatchdog"
typedef void (*SpillwayStalled)(const char *description);
typedef jvmtiError (*SpillwaySetWatchdog)(jvmtiEnv *jvmti, jlong work, jlong nanos, SpillwayStalled stalled);
