/* timers.c: the clocks that agents may read, which are virtual under a seed like the program's. */
#include "vm/jvmti/env.h"
#include "vm/threads/scheduler.h"

static jvmtiError describe(jvmtiTimerKind kind, jvmtiTimerInfo *info) {
    REQUIRE(info, NULL_POINTER);
    *info = (jvmtiTimerInfo){.max_value = -1, .kind = kind};
    return JVMTI_ERROR_NONE;
}

static jvmtiError give_run_time(jthread thread, jlong *nanos) {
    REQUIRE_STARTED();
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(nanos, NULL_POINTER);
    *nanos = scheduler_run_nanos(t);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetTimerInfo(jvmtiEnv *jvmti, jvmtiTimerInfo *info) { return describe(JVMTI_TIMER_ELAPSED, info); }

jvmtiError jvmti_GetTime(jvmtiEnv *jvmti, jlong *nanos) {
    REQUIRE(nanos, NULL_POINTER);
    *nanos = clock_now();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetCurrentThreadCpuTimerInfo(jvmtiEnv *jvmti, jvmtiTimerInfo *info) {
    REQUIRE_CAPABILITY(jvmti, can_get_current_thread_cpu_time);
    return describe(JVMTI_TIMER_TOTAL_CPU, info);
}

jvmtiError jvmti_GetCurrentThreadCpuTime(jvmtiEnv *jvmti, jlong *nanos) {
    REQUIRE_CAPABILITY(jvmti, can_get_current_thread_cpu_time);
    return give_run_time(NULL, nanos);
}

jvmtiError jvmti_GetThreadCpuTimerInfo(jvmtiEnv *jvmti, jvmtiTimerInfo *info) {
    REQUIRE_CAPABILITY(jvmti, can_get_thread_cpu_time);
    return describe(JVMTI_TIMER_TOTAL_CPU, info);
}

jvmtiError jvmti_GetThreadCpuTime(jvmtiEnv *jvmti, jthread thread, jlong *nanos) {
    REQUIRE_CAPABILITY(jvmti, can_get_thread_cpu_time);
    return give_run_time(thread, nanos);
}
