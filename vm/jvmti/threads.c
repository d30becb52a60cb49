/* threads.c: what agents may ask of threads and thread groups, and do to them. */
#include "vm/core/options.h"
#include "vm/exec/probe.h"
#include "vm/jvmti/events.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_status.h"

static jvmtiError live_thread(jthread thread, Thread **t) {
    REQUIRE_LIVE();
    return env_living_thread(thread, t);
}

/* Alive or not. */
static jvmtiError thread_object(jthread thread, Object **object) {
    REQUIRE_LIVE();
    *object = thread ? handle_get(thread) : current_thread->object;
    return object_is_instance(*object, known.Thread) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_THREAD;
}

/* Those of one group, or all of them. */
static jvmtiError list_threads(const Object *group, jint *count, jthread **list) {
    REQUIRE_LIVE();
    REQUIRE(count && list, NULL_POINTER);
    ObjectList found = {0};
    FOR_EACH_THREAD (t) {
        if (t->object && (!group || object_get_ref(t->object, known.thread_group) == group))
            env_list_add(&found, t->object);
    }
    return env_list_give(&found, count, list);
}

jvmtiError jvmti_GetAllThreads(jvmtiEnv *jvmti, jint *count, jthread **list) { return list_threads(NULL, count, list); }

jvmtiError jvmti_GetCurrentThread(jvmtiEnv *jvmti, jthread *thread) {
    REQUIRE_STARTED();
    REQUIRE(thread, NULL_POINTER);
    *thread = THIS_THREAD();
    return JVMTI_ERROR_NONE;
}

static char *name_of(const Object *string) { return string ? string_to_text(string) : checked_strdup(""); }

jvmtiError jvmti_GetThreadInfo(jvmtiEnv *jvmti, jthread thread, jvmtiThreadInfo *info) {
    Object *object;
    TRY(thread_object(thread, &object));
    REQUIRE(info, NULL_POINTER);
    *info = (jvmtiThreadInfo){
        .name = name_of(object_get_ref(object, known.thread_name)),
        .priority = FIELD(jint, object, known.thread_priority),
        .is_daemon = FIELD(jboolean, object, known.thread_daemon),
        .thread_group = env_local(object_get_ref(object, known.thread_group)),
        .context_class_loader = env_local(object_get_ref(object, BOOT_FIELD(known.Thread, "contextClassLoader"))),
    };
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadState(jvmtiEnv *jvmti, jthread thread, jint *state) {
    Object *object;
    TRY(thread_object(thread, &object));
    REQUIRE(state, NULL_POINTER);
    *state = FIELD(jint, object, known.thread_status);
    const Thread *t = java_thread_of(object);
    if (t && t->coroutine->suspended) *state |= JVMTI_THREAD_STATE_SUSPENDED;
    if (t && thread_status_is_interrupted(t)) *state |= JVMTI_THREAD_STATE_INTERRUPTED;
    if (t && thread_status_is_in_native(t)) *state |= JVMTI_THREAD_STATE_IN_NATIVE;
    return JVMTI_ERROR_NONE;
}

typedef struct {
    jvmtiEnv *jvmti;
    jvmtiStartFunction function;
    const void *argument;
} AgentStart;

static void run_agent_function(Thread *t, void *owned_start) {
    AUTO_FREE AgentStart *start = owned_start;
    CALLBACK_SCOPE(t, false);
    start->function(start->jvmti, &t->jni, (void *)start->argument);
}

/* Under a seed the program's threads must get the same ids, which seed ThreadLocalRandom, with an agent as without. */
static void give_back_id(Object *thread) {
    static jlong spare_id = INT64_MAX;
    jlong *id = &FIELD(jlong, thread, known.thread_id);
    jlong *latest = &FIELD(jlong, class_mirror(known.Thread), BOOT_FIELD(known.Thread, "threadSeqNumber"));
    if (!options.deterministic || *id != *latest) return;
    --*latest;
    *id = spare_id--;
}

jvmtiError jvmti_RunAgentThread(jvmtiEnv *jvmti, jthread thread, jvmtiStartFunction function, const void *argument,
                                jint priority) {
    Object *object;
    TRY(thread_object(thread, &object));
    REQUIRE(!java_thread_of(object), INVALID_THREAD);
    REQUIRE(function, NULL_POINTER);
    REQUIRE(priority >= JVMTI_THREAD_MIN_PRIORITY && priority <= JVMTI_THREAD_MAX_PRIORITY, INVALID_PRIORITY);
    FIELD(jint, object, known.thread_priority) = priority;
    FIELD(jboolean, object, known.thread_daemon) = JNI_TRUE;
    give_back_id(object);
    AgentStart *start = checked_calloc(1, sizeof *start);
    *start = (AgentStart){jvmti, function, argument};
    CALLBACK_SCOPE(current_thread, false);
    if (java_thread_start(current_thread, thread,
                          (ThreadStart){.body = run_agent_function, .argument = start, .is_tool = true}))
        return JVMTI_ERROR_NONE;
    free(start);
    return JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError jvmti_GetThreadLocalStorage(jvmtiEnv *jvmti, jthread thread, void **data) {
    REQUIRE_STARTED();
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(data, NULL_POINTER);
    const AgentThread *state = env_thread_peek(env_of(jvmti), t);
    *data = state ? (void *)state->storage : NULL;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetThreadLocalStorage(jvmtiEnv *jvmti, jthread thread, const void *data) {
    REQUIRE_STARTED();
    Thread *t;
    TRY(env_living_thread(thread, &t));
    env_thread(env_of(jvmti), t)->storage = data;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_InterruptThread(jvmtiEnv *jvmti, jthread thread) {
    REQUIRE_CAPABILITY(jvmti, can_signal_thread);
    Thread *t;
    TRY(live_thread(thread, &t));
    java_thread_interrupt(t);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_StopThread(jvmtiEnv *jvmti, jthread thread, jobject throwable) {
    REQUIRE_CAPABILITY(jvmti, can_signal_thread);
    Thread *t;
    TRY(live_thread(thread, &t));
    REQUIRE(object_is_instance(handle_get(throwable), known.Throwable), INVALID_OBJECT);
    java_thread_stop(t, handle_get(throwable));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SuspendThread(jvmtiEnv *jvmti, jthread thread) {
    REQUIRE_CAPABILITY(jvmti, can_suspend);
    Thread *t;
    TRY(live_thread(thread, &t));
    REQUIRE(!t->coroutine->suspended, THREAD_SUSPENDED);
    probe_begin_everything(); /* a debugger has come, and the earlier that frames move, the more of them can */
    java_thread_suspend(t);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_ResumeThread(jvmtiEnv *jvmti, jthread thread) {
    REQUIRE_CAPABILITY(jvmti, can_suspend);
    Thread *t;
    TRY(live_thread(thread, &t));
    REQUIRE(t->coroutine->suspended, THREAD_NOT_SUSPENDED);
    java_thread_resume(t);
    return JVMTI_ERROR_NONE;
}

/* The current thread goes last, since suspending it does not return at once. */
static jvmtiError apply_to_list(jvmtiEnv *jvmti, jvmtiError (*action)(jvmtiEnv *, jthread), jint count,
                                const jthread *list, jvmtiError *results) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_suspend);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(list && results, NULL_POINTER);
    for (int pass = 0; pass < 2; pass++)
        for (jint i = 0; i < count; i++)
            if ((handle_get(list[i]) == current_thread->object) == pass)
                results[i] = list[i] ? action(jvmti, list[i]) : JVMTI_ERROR_INVALID_THREAD;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SuspendThreadList(jvmtiEnv *jvmti, jint count, const jthread *list, jvmtiError *results) {
    return apply_to_list(jvmti, jvmti_SuspendThread, count, list, results);
}

jvmtiError jvmti_ResumeThreadList(jvmtiEnv *jvmti, jint count, const jthread *list, jvmtiError *results) {
    return apply_to_list(jvmti, jvmti_ResumeThread, count, list, results);
}

#define GROUP_FIELD(name) BOOT_FIELD(known.ThreadGroup, name)

static jvmtiError check_group(jthreadGroup group) {
    REQUIRE_LIVE();
    REQUIRE(object_is_instance(handle_get(group), known.ThreadGroup), INVALID_THREAD_GROUP);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetTopThreadGroups(jvmtiEnv *jvmti, jint *count, jthreadGroup **groups) {
    REQUIRE_LIVE();
    REQUIRE(count && groups, NULL_POINTER);
    ObjectList list = {0};
    env_list_add(&list, java_thread_system_group());
    return env_list_give(&list, count, groups);
}

jvmtiError jvmti_GetThreadGroupInfo(jvmtiEnv *jvmti, jthreadGroup group, jvmtiThreadGroupInfo *info) {
    TRY(check_group(group));
    REQUIRE(info, NULL_POINTER);
    const Object *object = handle_get(group);
    *info = (jvmtiThreadGroupInfo){
        .parent = env_local(object_get_ref(object, GROUP_FIELD("parent"))),
        .name = name_of(object_get_ref(object, GROUP_FIELD("name"))),
        .max_priority = FIELD(jint, object, GROUP_FIELD("maxPriority")),
        .is_daemon = FIELD(jboolean, object, GROUP_FIELD("daemon")),
    };
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadGroupChildren(jvmtiEnv *jvmti, jthreadGroup group, jint *thread_count, jthread **thread_list,
                                        jint *group_count, jthreadGroup **group_list) {
    TRY(check_group(group));
    REQUIRE(group_count && group_list, NULL_POINTER);
    const Object *object = handle_get(group);
    TRY(list_threads(object, thread_count, thread_list));
    ObjectList children = {0};
    for (jint i = 0; i < FIELD(jint, object, GROUP_FIELD("ngroups")); i++)
        env_list_add(&children, array_get_ref(object_get_ref(object, GROUP_FIELD("groups")), i));
    return env_list_give(&children, group_count, group_list);
}
