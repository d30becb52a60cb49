/* hooks.h: how a lower layer of the VM reaches a higher one. */
#pragma once

#include "vm/core/thread.h"
#include "vm/include/spillway_jvmti.h"

#include <stdio.h>
#include <stdlib.h>

typedef SpillwayRegion Region;
#define REGION_NONE SPILLWAY_REGION_COUNT /* of an error that the VM raises with no region full */

typedef enum { COLLECTION_BEGINS, COLLECTION_ENDED_YOUNG, COLLECTION_ENDED_FULL } CollectionMoment;

typedef struct {
    const char *name, *syntax, *description;
} CommandHelp;

/* What loading, collection and threads need from the layers above them. Boot sets all of these. */
typedef struct {
    bool (*call)(Thread *t, Method *method, const Value *arguments, Value *result);
    /* Constructs and throws. `message` and `cause` may be NULL. */
    void (*throw_new)(Thread *t, const char *class_name, const char *message, Handle cause);
    /* Throws an OutOfMemoryError that needs no memory, for one of the messages that HotSpot keeps one ready for. */
    void (*throw_preallocated)(Thread *t, const char *message);
    /* The JNI function of a native method; NULL with UnsatisfiedLinkError pending. */
    void *(*find_native)(Thread *t, Method *method);
    /* Once a full collection has finished: frees every loader that is neither permanent nor marked. */
    void (*unload_unmarked)(void);
    /* The heap is growing, so now is the time to give up pages that are cheap to get back. */
    void (*release_pages)(void);
    /* Frees what the interpreter keeps for a class that is being unloaded. */
    void (*release_code)(Class *klass);
    /* A collection has added to the pending list of references. Wakes a thread, but never switches to it. */
    void (*references_pending)(void);
    /* Nanoseconds on the VM's clock, which is virtual under a seed. */
    int64_t (*now)(void);
    void (*boot_class_linked)(Class *klass);
    /* dlopen, with the library's blocking calls redirected. NULL with *error set. */
    void *(*load_library)(const char *path, const char **error);
    /* Waits for the other threads, runs the shutdown hooks and ends the VM. */
    void (*destroy_vm)(Thread *t);
    /* Writes a new HPROF file, gzipped if its name ends in ".gz". `ran_out` may be NULL. False with errno set. */
    bool (*dump_heap)(const char *path, const Thread *ran_out);
    /* The diagnostic commands, by number from 0; NULL after the last. A command writes its answer or failure to `out`.
     */
    const CommandHelp *(*command_help)(size_t index);
    bool (*run_command)(Thread *t, FILE *out, const char *line);
    /* Between members and java.lang.reflect's objects. */
    Object *(*reflect_new_method)(Thread *t, Method *method);
    Object *(*reflect_new_field)(Thread *t, Field *field);
    Method *(*reflect_method_of)(const Object *method_or_constructor);
    Field *(*reflect_field_of)(const Object *field);
} Upcalls;

SHARED Upcalls upcalls;

/* How boot reaches the diagnostic tools: once the command line has been read, and once the class library works. */
typedef struct {
    void (*prepare)(void), (*start)(void);
} ToolHooks;

SHARED ToolHooks tool_hooks;

/* What agents have made of a class file. Each part is absent or from malloc. */
typedef struct {
    Bytes bytes;         /* absent if no agent changed it */
    Bytes untransformed; /* as it was before the agents that can retransform; absent if none of those changed it */
} Rewriting;

static inline void rewriting_free(Rewriting *rewriting) {
    free((void *)rewriting->bytes.data);
    free((void *)rewriting->untransformed.data);
}

/* What agents and tools may listen to. A member is NULL while nobody listens. Unless it says otherwise, a listener
 * may GC, and a listener that leaves an exception pending throws it at that place. */
typedef struct {
    /* `name` may be NULL. */
    void (*class_bytes)(Thread *t, Loader *loader, const Symbol *name, Handle protection_domain, Bytes bytes,
                        Rewriting *rewriting);
    void (*class_loaded)(Thread *t, Class *klass);
    void (*class_prepared)(Thread *t, Class *klass);
    void (*class_unloading)(Class *klass); /* must not GC */
    void (*thread_started)(Thread *t);
    void (*thread_ending)(Thread *t);
    /* t->frame is at a bytecode that has a probe; see probe.h. */
    void (*probe)(Thread *t);
    /* t->frame is about to be popped: with `result`, which the listener keeps valid, or by the pending exception if
     * `result` is NULL. A normal return is announced only where probe.h says so. */
    void (*frame_exit)(Thread *t, Value *result);
    /* t->exception was thrown in t->frame, or has just reached it from C. The listener keeps it pending. */
    void (*exception_thrown)(Thread *t);
    void (*exception_caught)(Thread *t); /* the same, with t->frame at the handler */
    /* The same, once it has left the thread's outermost frame at this place. */
    void (*exception_uncaught)(Thread *t, Method *method, int32_t bci);
    void (*monitor_contended)(Thread *t, Handle object, bool entered);
    void (*monitor_wait)(Thread *t, Handle object, int64_t millis);
    void (*monitor_waited)(Thread *t, Handle object, bool timed_out);
    void (*collection_started)(void);                                       /* must not GC */
    void (*collection_finished)(void);                                      /* must not GC */
    bool (*request_refused)(Thread *t, Region region, size_t bytes);        /* SPILLWAY_REQUEST_EVENT */
    void (*refused)(Thread *t, Region region, size_t bytes, bool injected); /* SPILLWAY_REFUSED_EVENT */
    void (*resource_exhausted)(Thread *t, int jvmti_flags, const char *description);
    /* Once, before the first error of the heap or of class metadata is thrown. */
    void (*first_out_of_memory)(Thread *t, const char *message);

    /* The recorders of vm/tools/. None of these may GC. */
    void (*allocated)(Thread *t, Object *object); /* it has no header yet; set it before the first allocation */
    void (*interned)(Thread *t, Object *string);  /* it is new to the pool */
    void (*sweep_weak)(RootVisitor update, bool young_only); /* as weak_sweep_tables */
    void (*collecting)(CollectionMoment moment);
    void (*ran_out)(Thread *t, Region region, size_t bytes, bool injected);
} Listeners;

SHARED Listeners listeners;

/* Runs exactly this method, whose class must be initialised or being so. Arguments are one Value each, the receiver
 * first, and are safe from the moment of the call. `result` may be NULL. */
MUST_CHECK static inline bool java_call(Thread *t, Method *method, const Value *arguments, Value *result) {
    return upcalls.call(t, method, arguments, result);
}

/* No argument may be a call that may GC. */
#define ARGUMENTS(...) ((const Value[]){__VA_ARGS__})
#define HANDLE_VALUE(handle) REF_VALUE(handle_get(handle))
