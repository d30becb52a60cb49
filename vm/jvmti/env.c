#include "vm/jvmti/env.h"

#include "vm/core/exception.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/jni/set_aside.h"
#include "vm/jvmti/breakpoints.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/extensions.h"
#include "vm/jvmti/tags.h"
#include "vm/threads/java_thread.h"

#include <string.h>

Env *envs;
jvmtiPhase env_phase = JVMTI_PHASE_ONLOAD;

static jvmtiError lacks_capability(void) { return JVMTI_ERROR_MUST_POSSESS_CAPABILITY; }

#define AS_SLOT(name) .name = jvmti_##name,
#define AS_REFUSAL(name) .name = (void *)lacks_capability,
static const struct jvmtiInterface_1_ functions = {JVMTI_FUNCTIONS(AS_SLOT) JVMTI_REFUSED_FUNCTIONS(AS_REFUSAL)};

static bool is_supported_version(jint version) {
    jint major = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    jint minor = (version & JVMTI_VERSION_MASK_MINOR) >> JVMTI_VERSION_SHIFT_MINOR;
    if (major == 1) return minor <= 2;
    return minor == 0 && (major == 9 || (major >= 11 && (version & ~JVMTI_VERSION_MASK_MICRO) <= JVMTI_VERSION));
}

jint env_new(void **jvmti, jint version) {
    if (!is_supported_version(version)) return JNI_EVERSION;
    if (env_phase != JVMTI_PHASE_ONLOAD && env_phase != JVMTI_PHASE_LIVE) return JNI_EDETACHED;
    Env **last = &envs;
    while (*last) last = &(*last)->next;
    *last = checked_calloc(1, sizeof(Env));
    (*last)->functions = &functions;
    (*last)->started = env_phase == JVMTI_PHASE_LIVE;
    *jvmti = *last;
    events_update_listeners();
    return JNI_OK;
}

AgentThread *env_thread_peek(const Env *env, const Thread *t) {
    AgentThread *state = t->agents;
    while (state && state->env != env) state = state->next;
    return state;
}

AgentThread *env_thread(Env *env, Thread *t) {
    AgentThread *state = env_thread_peek(env, t);
    if (state) return state;
    state = checked_calloc(1, sizeof *state);
    *state = (AgentThread){.next = t->agents, .env = env};
    return t->agents = state;
}

void env_forget_thread(Thread *t) {
    bool had_events = false;
    for (AgentThread *state; (state = t->agents);) {
        had_events |= state->enabled || state->frame_pops.count;
        t->agents = state->next;
        VEC_FREE(state->frame_pops);
        free(state);
    }
    if (had_events) events_update_listeners();
}

jvmtiError env_class(jclass mirror, Class **klass) {
    REQUIRE(object_is_instance(handle_get(mirror), known.Class), INVALID_CLASS);
    *klass = mirror_class(handle_get(mirror));
    return *klass ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_CLASS;
}

jvmtiError env_living_thread(jthread thread, Thread **t) {
    *t = current_thread;
    if (!thread || handle_get(thread) == current_thread->object) return JVMTI_ERROR_NONE;
    REQUIRE(object_is_instance(handle_get(thread), known.Thread), INVALID_THREAD);
    *t = java_thread_of(handle_get(thread));
    return *t ? JVMTI_ERROR_NONE : JVMTI_ERROR_THREAD_NOT_ALIVE;
}

char *env_copy_text(Bytes text) { return text.data ? checked_format("%.*s", (int)text.length, text.data) : NULL; }

jvmtiError env_list_give(ObjectList *list, jint *count, jobject **objects) {
    *count = (jint)list->count;
    *objects = list->items;
    return JVMTI_ERROR_NONE;
}

jvmtiError env_call(Method *method, const Value *arguments, Value *result) {
    Thread *t = current_thread;
    BOOKKEEPING(t);
    SET_EXCEPTION_ASIDE(t);
    if (java_call(t, method, arguments, result)) return JVMTI_ERROR_NONE;
    bool is_bad_argument = exception_pending_is(t, EXC_IllegalArgumentException);
    if (object_is_instance(exception_take(t), known.OutOfMemoryError)) return JVMTI_ERROR_OUT_OF_MEMORY;
    return is_bad_argument ? JVMTI_ERROR_ILLEGAL_ARGUMENT : JVMTI_ERROR_INTERNAL;
}

jvmtiError jvmti_DisposeEnvironment(jvmtiEnv *jvmti) {
    Env *env = env_of(jvmti);
    REQUIRE(!env->disposed, INVALID_ENVIRONMENT);
    breakpoints_dispose(env);
    extensions_dispose(env);
    tags_dispose(env);
    *env = (Env){.functions = env->functions, .next = env->next, .disposed = true};
    events_update_listeners();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_Allocate(jvmtiEnv *jvmti, jlong size, unsigned char **memory) {
    REQUIRE(memory, NULL_POINTER);
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    *memory = size ? malloc(size) : NULL;
    return *memory || !size ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError jvmti_Deallocate(jvmtiEnv *jvmti, unsigned char *memory) {
    free(memory);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetPhase(jvmtiEnv *jvmti, jvmtiPhase *phase) {
    REQUIRE(phase, NULL_POINTER);
    *phase = env_phase == JVMTI_PHASE_START && !env_of(jvmti)->started ? JVMTI_PHASE_PRIMORDIAL : env_phase;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetVersionNumber(jvmtiEnv *jvmti, jint *version) {
    REQUIRE(version, NULL_POINTER);
    *version = JVMTI_VERSION;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetJLocationFormat(jvmtiEnv *jvmti, jvmtiJlocationFormat *format) {
    REQUIRE(format, NULL_POINTER);
    *format = JVMTI_JLOCATION_JVMBCI;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetEnvironmentLocalStorage(jvmtiEnv *jvmti, void **data) {
    REQUIRE(data, NULL_POINTER);
    *data = (void *)env_of(jvmti)->storage;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetEnvironmentLocalStorage(jvmtiEnv *jvmti, const void *data) {
    env_of(jvmti)->storage = data;
    return JVMTI_ERROR_NONE;
}

/* The specification leaves it to the VM what each flag prints. */
jvmtiError jvmti_SetVerboseFlag(jvmtiEnv *jvmti, jvmtiVerboseFlag flag, jboolean value) {
    if (flag == JVMTI_VERBOSE_CLASS || flag == JVMTI_VERBOSE_GC)
        log_set_verbose(flag == JVMTI_VERBOSE_GC ? VERBOSE_COLLECTIONS : VERBOSE_CLASSES, value);
    else
        REQUIRE(flag == JVMTI_VERBOSE_OTHER || flag == JVMTI_VERBOSE_JNI, ILLEGAL_ARGUMENT);
    return JVMTI_ERROR_NONE;
}
