#include "vm/jvmti/extensions.h"

#include "vm/jvmti/debugger_stop.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/sweep_support.h"
#include "vm/memory/gate.h"

#include <string.h>

static bool is_region(jint region) { return region >= 0 && region < SPILLWAY_REGION_COUNT; }

static void update_gate(Region region) {
    bool is_watched = false;
    FOR_EACH_ENV (env) is_watched |= env->regions_watched >> region & 1;
    if (is_watched != gate_watched[region]) gate_watch(region, is_watched);
}

static jvmtiError watch_requests(jvmtiEnv *jvmti, jint region, jboolean watch) {
    REQUIRE_LIVE();
    REQUIRE(is_region(region), ILLEGAL_ARGUMENT);
    uint8_t *watched = &env_of(jvmti)->regions_watched;
    *watched = watch ? *watched | 1 << region : *watched & ~(1 << region);
    update_gate(region);
    return JVMTI_ERROR_NONE;
}

static jvmtiError skip_caught_exceptions(jvmtiEnv *jvmti) {
    REQUIRE_ONLOAD_OR_LIVE();
    env_of(jvmti)->skips_caught_exceptions = true;
    return JVMTI_ERROR_NONE;
}

static jvmtiError get_region_usage(jvmtiEnv *jvmti, jint region, jlong *used, jlong *limit) {
    REQUIRE_STARTED();
    REQUIRE(is_region(region), ILLEGAL_ARGUMENT);
    REQUIRE(used && limit, NULL_POINTER);
    return gate_usage(current_thread, region, used, limit) ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_AVAILABLE;
}

static jvmtiError dump_heap(jvmtiEnv *jvmti, const char *path, jboolean thread_ran_out) {
    REQUIRE_LIVE();
    REQUIRE(path, NULL_POINTER);
    return upcalls.dump_heap(path, thread_ran_out ? current_thread : NULL) ? JVMTI_ERROR_NONE
                                                                           : JVMTI_ERROR_ACCESS_DENIED;
}

static jvmtiError stop_in_debugger(jvmtiEnv *jvmti) {
    REQUIRE_LIVE();
    return debugger_stop(current_thread) ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_AVAILABLE;
}

static bool on_request(Thread *t, Region region, size_t bytes) {
    jboolean refuse = JNI_FALSE;
    FOR_EACH_ENV (env) {
        if (!env->on_request || !(env->regions_watched >> region & 1) || env_phase != JVMTI_PHASE_LIVE) continue;
        CALLBACK_SCOPE(t, false);
        env->on_request(&env->functions, &t->jni, region, (jlong)bytes, &refuse);
    }
    return refuse;
}

static void on_refused(Thread *t, Region region, size_t bytes, bool injected) {
    FOR_EACH_ENV (env) {
        if (!env->on_refused || env_phase != JVMTI_PHASE_LIVE) continue;
        CALLBACK_SCOPE(t, false);
        t->owes_exception_event = true;
        env->on_refused(&env->functions, &t->jni, region, (jlong)bytes, injected);
    }
}

enum { MAX_PARAMETERS = 4 };

typedef struct {
    const char *id, *description;
    void *function;                            /* NULL for an event */
    jvmtiParamInfo parameters[MAX_PARAMETERS]; /* after the jvmtiEnv */
} Extension;

#define PARAMETER(name, kind, type) \
    { name, JVMTI_KIND_##kind, JVMTI_TYPE_##type, JNI_FALSE }
#define REGION PARAMETER("region", IN, JINT)

static const Extension functions[] = {
    {SPILLWAY_WATCH_REQUESTS,
     "Turns the Request event on or off for a region",
     (void *)watch_requests,
     {REGION, PARAMETER("watch", IN, JBOOLEAN)}},
    {SPILLWAY_SKIP_CAUGHT_EXCEPTIONS,
     "Keeps the Exception event for memory errors and uncaught exceptions",
     (void *)skip_caught_exceptions,
     {{0}}},
    {SPILLWAY_GET_REGION_USAGE,
     "Gives the bytes in use in a region, and its limit",
     (void *)get_region_usage,
     {REGION, PARAMETER("used", OUT, JLONG), PARAMETER("limit", OUT, JLONG)}},
    {SPILLWAY_STOP_IN_DEBUGGER, "Stops an attached debugger here", (void *)stop_in_debugger, {{0}}},
    {SPILLWAY_DUMP_HEAP,
     "Writes the heap to a new HPROF file",
     (void *)dump_heap,
     {PARAMETER("path", IN_BUF, CCHAR), PARAMETER("thread_ran_out", IN, JBOOLEAN)}},
    {SPILLWAY_IS_RESERVED_STACK_METHOD,
     "Tells whether a method may use the stack's reserve",
     (void *)sweep_support_is_reserved,
     {PARAMETER("method", IN, JMETHODID), PARAMETER("reserved", OUT, JBOOLEAN)}},
    {SPILLWAY_IS_LINKING,
     "Tells whether the innermost instruction is being linked",
     (void *)sweep_support_is_linking,
     {PARAMETER("linking", OUT, JBOOLEAN)}},
    {SPILLWAY_LINK_BOOT_CLASS,
     "Loads and links a boot class",
     (void *)sweep_support_link_boot_class,
     {PARAMETER("name", IN_BUF, CCHAR)}},
    {SPILLWAY_CONFINE,
     "Keeps the program's changes to files private",
     (void *)sweep_support_confine,
     {PARAMETER("scratch", IN_BUF, CCHAR), PARAMETER("copies", IN_BUF, CCHAR)}},
    {SPILLWAY_FORK,
     "Forks the VM and waits for the child",
     (void *)sweep_support_fork,
     {PARAMETER("seconds", IN, JINT), PARAMETER("status", OUT, JINT)}},
    {SPILLWAY_GET_PROGRESS,
     "Gives the work done and the time on the VM's clock",
     (void *)sweep_support_get_progress,
     {PARAMETER("work", OUT, JLONG), PARAMETER("nanos", OUT, JLONG)}},
    {SPILLWAY_PAUSE_COUNTING,
     "Stops or resumes the counting of lines",
     (void *)sweep_support_pause_counting,
     {PARAMETER("paused", IN, JBOOLEAN)}},
    {SPILLWAY_SET_WATCHDOG,
     "Calls a function if the program stalls",
     (void *)sweep_support_set_watchdog,
     {PARAMETER("work", IN, JLONG), PARAMETER("nanos", IN, JLONG), PARAMETER("stalled", IN_PTR, CVOID)}},
};

enum { REQUEST_EVENT, REFUSED_EVENT, FIRST_EVENT_INDEX = JVMTI_MAX_EVENT_TYPE_VAL + 100 };

static const Extension events[] = {
    [REQUEST_EVENT] = {SPILLWAY_REQUEST_EVENT,
                       "A thread asks a watched region for memory",
                       NULL,
                       {PARAMETER("jni", IN_PTR, JNIENV), REGION, PARAMETER("bytes", IN, JLONG),
                        PARAMETER("refuse", OUT, JBOOLEAN)}},
    [REFUSED_EVENT] = {SPILLWAY_REFUSED_EVENT,
                       "A region has refused a thread",
                       NULL,
                       {PARAMETER("jni", IN_PTR, JNIENV), REGION, PARAMETER("bytes", IN, JLONG),
                        PARAMETER("injected", IN, JBOOLEAN)}},
};

static jint copy_parameters(const Extension *extension, jvmtiParamInfo **copy) {
    *copy = memcpy(RESULT_ARRAY(jvmtiParamInfo, MAX_PARAMETERS), extension->parameters, sizeof extension->parameters);
    jint count = 0;
    for (; count < MAX_PARAMETERS && (*copy)[count].name; count++)
        (*copy)[count].name = checked_strdup((*copy)[count].name);
    return count;
}

jvmtiError jvmti_GetExtensionFunctions(jvmtiEnv *jvmti, jint *count, jvmtiExtensionFunctionInfo **list) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(count && list, NULL_POINTER);
    *count = COUNT_OF(functions);
    *list = RESULT_ARRAY(jvmtiExtensionFunctionInfo, *count);
    for (jint i = 0; i < *count; i++) {
        jvmtiExtensionFunctionInfo *info = &(*list)[i];
        info->func = (jvmtiExtensionFunction)functions[i].function;
        info->id = checked_strdup(functions[i].id);
        info->short_description = checked_strdup(functions[i].description);
        info->param_count = copy_parameters(&functions[i], &info->params);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetExtensionEvents(jvmtiEnv *jvmti, jint *count, jvmtiExtensionEventInfo **list) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(count && list, NULL_POINTER);
    *count = COUNT_OF(events);
    *list = RESULT_ARRAY(jvmtiExtensionEventInfo, *count);
    for (jint i = 0; i < *count; i++) {
        jvmtiExtensionEventInfo *info = &(*list)[i];
        info->extension_event_index = FIRST_EVENT_INDEX + i;
        info->id = checked_strdup(events[i].id);
        info->short_description = checked_strdup(events[i].description);
        info->param_count = copy_parameters(&events[i], &info->params);
    }
    return JVMTI_ERROR_NONE;
}

bool extensions_have_event(jint index) {
    return index >= FIRST_EVENT_INDEX && index < FIRST_EVENT_INDEX + (jint)COUNT_OF(events);
}

jvmtiError jvmti_SetExtensionEventCallback(jvmtiEnv *jvmti, jint index, jvmtiExtensionEvent callback) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(extensions_have_event(index), ILLEGAL_ARGUMENT);
    if (index == FIRST_EVENT_INDEX + REQUEST_EVENT) {
        env_of(jvmti)->on_request = (SpillwayRequestEvent)(void *)callback;
        listeners.request_refused = on_request;
    } else {
        env_of(jvmti)->on_refused = (SpillwayRefusedEvent)(void *)callback;
        listeners.refused = on_refused;
    }
    return JVMTI_ERROR_NONE;
}

void extensions_dispose(Env *env) {
    env->regions_watched = 0;
    for (Region region = 0; region < SPILLWAY_REGION_COUNT; region++) update_gate(region);
}
