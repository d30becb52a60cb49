/* env.h: a JVMTI environment, the phases, and what all of JVMTI's functions share. */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/hooks.h"
#include "vm/core/known.h"
#include "vm/jvmti/jvmti_functions.h"

typedef uint64_t EventSet;
#define EVENT(name) ((EventSet)1 << (JVMTI_EVENT_##name - JVMTI_MIN_EVENT_TYPE_VAL))

typedef struct Env {
    jvmtiEnv functions; /* first, so that an `Env *` is a `jvmtiEnv *` */
    struct Env *next;
    jvmtiCapabilities capabilities;
    jvmtiEventCallbacks callbacks;
    SpillwayRequestEvent on_request;
    SpillwayRefusedEvent on_refused;
    EventSet enabled; /* for all threads */
    const void *storage;
    Map breakpoints;         /* method_place_key to its Method */
    Map reads_watched;       /* Field to itself */
    Map writes_watched;      /* the same */
    struct TagTable *tags;   /* NULL until it tags an object */
    uint8_t regions_watched; /* a bit for each Region */
    bool skips_caught_exceptions;
    bool started;  /* its start phase has begun */
    bool disposed; /* it stays in the list, since one of its callbacks may be running */
} Env;

/* What one environment keeps for one thread. */
typedef struct AgentThread {
    struct AgentThread *next;
    Env *env;
    EventSet enabled;
    const void *storage;
    VEC(Frame *) frame_pops;
} AgentThread;

SHARED Env *envs; /* oldest first */
SHARED jvmtiPhase env_phase;

#define FOR_EACH_ENV(each) for (Env *each = envs; each; each = each->next)

static inline Env *env_of(jvmtiEnv *jvmti) { return (Env *)jvmti; }
/* JavaVM's GetEnv. */
jint env_new(void **jvmti, jint version);

AgentThread *env_thread_peek(const Env *env, const Thread *t); /* NULL if it keeps nothing yet */
AgentThread *env_thread(Env *env, Thread *t);
void env_forget_thread(Thread *t);

/* Each of these returns an error from the function that it is in. */
#define REQUIRE(condition, error)                               \
    do {                                                        \
        if (unlikely(!(condition))) return JVMTI_ERROR_##error; \
    } while (0)
#define REQUIRE_LIVE() REQUIRE(env_phase == JVMTI_PHASE_LIVE, WRONG_PHASE)
#define REQUIRE_STARTED() REQUIRE(env_phase == JVMTI_PHASE_LIVE || env_phase == JVMTI_PHASE_START, WRONG_PHASE)
#define REQUIRE_ONLOAD_OR_LIVE() REQUIRE(env_phase == JVMTI_PHASE_LIVE || env_phase == JVMTI_PHASE_ONLOAD, WRONG_PHASE)
#define REQUIRE_CAPABILITY(jvmti, name) REQUIRE(env_of(jvmti)->capabilities.name, MUST_POSSESS_CAPABILITY)
#define TRY(call)                          \
    do {                                   \
        jvmtiError tried = (call);         \
        if (unlikely(tried)) return tried; \
    } while (0)

/* Arguments, checked. A NULL thread is the current one. */
jvmtiError env_class(jclass mirror, Class **klass);
jvmtiError env_living_thread(jthread thread, Thread **t);

/* Results, which the agent frees with Deallocate. */
#define RESULT_ARRAY(Type, count) ((Type *)checked_calloc(count, sizeof(Type)))
char *env_copy_text(Bytes text); /* NULL if it is absent */
static inline jobject env_local(Object *object) { return handle_new(current_thread, object); }

typedef VEC(jobject) ObjectList;
static inline void env_list_add(ObjectList *list, Object *object) { VEC_PUSH(*list, env_local(object)); }
jvmtiError env_list_give(ObjectList *list, jint *count, jobject **objects);

/* Calls Java for a JVMTI function, which throws nothing. */
jvmtiError env_call(Method *method, const Value *arguments, Value *result);
