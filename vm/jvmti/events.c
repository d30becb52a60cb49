#include "vm/jvmti/events.h"

#include "vm/core/exception.h"
#include "vm/exec/probe.h"
#include "vm/jvmti/breakpoints.h"
#include "vm/jvmti/class_hook.h"
#include "vm/jvmti/exception_events.h"
#include "vm/jvmti/extensions.h"
#include "vm/jvmti/tags.h"

#include <string.h>

#define START_PHASE_EVENTS                                                                                         \
    (EVENT(VM_START) | EVENT(THREAD_START) | EVENT(THREAD_END) | EVENT(CLASS_FILE_LOAD_HOOK) | EVENT(CLASS_LOAD) | \
     EVENT(CLASS_PREPARE))
#define GLOBAL_ONLY_EVENTS                                                                                      \
    (EVENT(VM_INIT) | EVENT(VM_START) | EVENT(VM_DEATH) | EVENT(THREAD_START) | EVENT(DYNAMIC_CODE_GENERATED) | \
     EVENT(DATA_DUMP_REQUEST))
#define EVERY_PROBE_EVENTS (EVENT(SINGLE_STEP) | EVENT(METHOD_ENTRY) | EVENT(FIELD_ACCESS) | EVENT(FIELD_MODIFICATION))

EventSet events_wanted;

bool events_are_enabled(const Env *env, const Thread *t, EventSet events) {
    if (env_phase != JVMTI_PHASE_LIVE)
        events &= env_phase == JVMTI_PHASE_START && env->started ? START_PHASE_EVENTS : 0;
    if (env->enabled & events) return true;
    const AgentThread *state = t ? env_thread_peek(env, t) : NULL;
    return state && state->enabled & events;
}

CallbackScope events_begin_callback(Thread *t, bool may_throw) {
    bookkeeping_begin(t);
    return (CallbackScope){set_aside_begin(t), t->handles, may_throw};
}

void events_end_callback(CallbackScope *scope) {
    Thread *t = scope->aside.thread;
    if (!scope->may_throw) exception_take(t);
    t->exception_announced = false; /* the program has yet to see it thrown */
    handles_release(&t->handles, scope->handles);
    set_aside_end(&scope->aside);
    bookkeeping_end(&t);
}

static void on_class_loaded(Thread *t, Class *klass) {
    HANDLE_SCOPE(t);
    Handle mirror = handle_new(t, class_mirror(klass));
    POST(t, CLASS_LOAD, ClassLoad, THIS_THREAD(), OWN_COPY(mirror));
}

static void on_class_prepared(Thread *t, Class *klass) {
    HANDLE_SCOPE(t);
    Handle mirror = handle_new(t, class_mirror(klass));
    POST(t, CLASS_PREPARE, ClassPrepare, THIS_THREAD(), OWN_COPY(mirror));
}

void events_post_thread_start(Thread *t) { POST(t, THREAD_START, ThreadStart, THIS_THREAD()); }

static void on_thread_ending(Thread *t) {
    POST(t, THREAD_END, ThreadEnd, THIS_THREAD());
    env_forget_thread(t);
}

static void on_monitor_contended(Thread *t, Handle object, bool entered) {
    if (entered)
        POST(t, MONITOR_CONTENDED_ENTERED, MonitorContendedEntered, THIS_THREAD(), OWN_COPY(object));
    else
        POST(t, MONITOR_CONTENDED_ENTER, MonitorContendedEnter, THIS_THREAD(), OWN_COPY(object));
}

static void on_monitor_wait(Thread *t, Handle object, int64_t millis) {
    POST(t, MONITOR_WAIT, MonitorWait, THIS_THREAD(), OWN_COPY(object), millis);
}

static void on_monitor_waited(Thread *t, Handle object, bool timed_out) {
    POST(t, MONITOR_WAITED, MonitorWaited, THIS_THREAD(), OWN_COPY(object), timed_out);
}

static void on_resource_exhausted(Thread *t, int flags, const char *description) {
    POST(t, RESOURCE_EXHAUSTED, ResourceExhausted, flags, NULL, description);
}

/* For the events that come with no JNIEnv. */
#define POST_PLAIN(NAME, callback)                                                 \
    FOR_EACH_ENV (env)                                                             \
        if (env->callbacks.callback && events_are_enabled(env, NULL, EVENT(NAME))) \
    env->callbacks.callback(&env->functions)

/* As in a critical region, a libc call that these callbacks make must not let another thread run. */
static void on_collection_started(void) {
    current_thread->critical_depth++;
    POST_PLAIN(GARBAGE_COLLECTION_START, GarbageCollectionStart);
    current_thread->critical_depth--;
}

static void on_collection_finished(void) {
    tags_after_collection();
    current_thread->critical_depth++;
    POST_PLAIN(GARBAGE_COLLECTION_FINISH, GarbageCollectionFinish);
    current_thread->critical_depth--;
}

void events_post_data_dump(Thread *t) {
    CALLBACK_SCOPE(t, false);
    POST_PLAIN(DATA_DUMP_REQUEST, DataDumpRequest);
}

void events_update_listeners(void) {
    bool has_tags = false, has_frame_pops = false;
    events_wanted = 0;
    FOR_EACH_ENV (env) {
        events_wanted |= env->enabled;
        has_tags |= env->tags != NULL;
    }
    FOR_EACH_THREAD (t) {
        for (const AgentThread *state = t->agents; state; state = state->next) {
            if (!state->env->disposed) events_wanted |= state->enabled;
            has_frame_pops |= state->frame_pops.count > 0;
        }
    }
    bool needs_every_probe = events_wanted & EVERY_PROBE_EVENTS || breakpoints_tracer;
    probe_want_all(needs_every_probe);
    if (events_wanted & EVENT(METHOD_EXIT)) probe_all_returns();
#define LISTEN(member, is_needed, function) listeners.member = (is_needed) ? (function) : NULL
    LISTEN(class_bytes, events_wanted & EVENT(CLASS_FILE_LOAD_HOOK), class_hook_post);
    LISTEN(class_loaded, events_wanted & EVENT(CLASS_LOAD), on_class_loaded);
    LISTEN(class_prepared, events_wanted & EVENT(CLASS_PREPARE), on_class_prepared);
    LISTEN(class_unloading, envs, breakpoints_forget_class);
    LISTEN(thread_started, events_wanted & EVENT(THREAD_START), events_post_thread_start);
    LISTEN(thread_ending, envs, on_thread_ending);
    LISTEN(probe, needs_every_probe || events_wanted & EVENT(BREAKPOINT), breakpoints_on_probe);
    LISTEN(frame_exit, events_wanted & EVENT(METHOD_EXIT) || has_frame_pops, breakpoints_on_frame_exit);
    LISTEN(exception_thrown, events_wanted & EVENT(EXCEPTION), exception_events_thrown);
    LISTEN(exception_uncaught, events_wanted & EVENT(EXCEPTION), exception_events_uncaught);
    LISTEN(exception_caught, events_wanted & EVENT(EXCEPTION_CATCH), exception_events_caught);
    LISTEN(monitor_contended, events_wanted & (EVENT(MONITOR_CONTENDED_ENTER) | EVENT(MONITOR_CONTENDED_ENTERED)),
           on_monitor_contended);
    LISTEN(monitor_wait, events_wanted & EVENT(MONITOR_WAIT), on_monitor_wait);
    LISTEN(monitor_waited, events_wanted & EVENT(MONITOR_WAITED), on_monitor_waited);
    LISTEN(collection_started, events_wanted & EVENT(GARBAGE_COLLECTION_START), on_collection_started);
    LISTEN(collection_finished, events_wanted & EVENT(GARBAGE_COLLECTION_FINISH) || has_tags, on_collection_finished);
    LISTEN(resource_exhausted, events_wanted & EVENT(RESOURCE_EXHAUSTED), on_resource_exhausted);
#undef LISTEN
}

jvmtiError jvmti_SetEventCallbacks(jvmtiEnv *jvmti, const jvmtiEventCallbacks *callbacks, jint size) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    jvmtiEventCallbacks *own = &env_of(jvmti)->callbacks;
    *own = (jvmtiEventCallbacks){0};
    if (callbacks) memcpy(own, callbacks, MIN((size_t)size, sizeof *own));
    return JVMTI_ERROR_NONE;
}

static bool may_receive(const jvmtiCapabilities *held, jvmtiEvent event) {
    switch (event) {
    case JVMTI_EVENT_SINGLE_STEP: return held->can_generate_single_step_events;
    case JVMTI_EVENT_BREAKPOINT: return held->can_generate_breakpoint_events;
    case JVMTI_EVENT_FIELD_ACCESS: return held->can_generate_field_access_events;
    case JVMTI_EVENT_FIELD_MODIFICATION: return held->can_generate_field_modification_events;
    case JVMTI_EVENT_FRAME_POP: return held->can_generate_frame_pop_events;
    case JVMTI_EVENT_METHOD_ENTRY: return held->can_generate_method_entry_events;
    case JVMTI_EVENT_METHOD_EXIT: return held->can_generate_method_exit_events;
    case JVMTI_EVENT_EXCEPTION:
    case JVMTI_EVENT_EXCEPTION_CATCH: return held->can_generate_exception_events;
    case JVMTI_EVENT_MONITOR_WAIT ... JVMTI_EVENT_MONITOR_CONTENDED_ENTERED: return held->can_generate_monitor_events;
    case JVMTI_EVENT_GARBAGE_COLLECTION_START:
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH: return held->can_generate_garbage_collection_events;
    case JVMTI_EVENT_OBJECT_FREE: return held->can_generate_object_free_events;
    case JVMTI_EVENT_NATIVE_METHOD_BIND:
    case JVMTI_EVENT_COMPILED_METHOD_LOAD:
    case JVMTI_EVENT_COMPILED_METHOD_UNLOAD:
    case JVMTI_EVENT_VM_OBJECT_ALLOC:
    case JVMTI_EVENT_SAMPLED_OBJECT_ALLOC: return false;
    default: return true;
    }
}

jvmtiError jvmti_SetEventNotificationMode(jvmtiEnv *jvmti, jvmtiEventMode mode, jvmtiEvent event, jthread thread, ...) {
    REQUIRE_ONLOAD_OR_LIVE();
    /* Agents written for HotSpot enable extension events this way too; here their callback alone enables them. */
    if (extensions_have_event(event)) return JVMTI_ERROR_NONE;
    REQUIRE(event >= JVMTI_MIN_EVENT_TYPE_VAL && event <= JVMTI_MAX_EVENT_TYPE_VAL, INVALID_EVENT_TYPE);
    Env *env = env_of(jvmti);
    EventSet bit = (EventSet)1 << (event - JVMTI_MIN_EVENT_TYPE_VAL), *enabled = &env->enabled;
    REQUIRE(mode == JVMTI_DISABLE || may_receive(&env->capabilities, event), MUST_POSSESS_CAPABILITY);
    if (thread) {
        Thread *t;
        TRY(env_living_thread(thread, &t));
        REQUIRE(!(bit & GLOBAL_ONLY_EVENTS), ILLEGAL_ARGUMENT);
        enabled = &env_thread(env, t)->enabled;
    }
    *enabled = mode == JVMTI_DISABLE ? *enabled & ~bit : *enabled | bit;
    events_update_listeners();
    return JVMTI_ERROR_NONE;
}

/* No code is generated, so there is none to tell of again. */
jvmtiError jvmti_GenerateEvents(jvmtiEnv *jvmti, jvmtiEvent event) {
    REQUIRE_LIVE();
    REQUIRE(event != JVMTI_EVENT_COMPILED_METHOD_LOAD, MUST_POSSESS_CAPABILITY);
    return event == JVMTI_EVENT_DYNAMIC_CODE_GENERATED ? JVMTI_ERROR_NONE : JVMTI_ERROR_ILLEGAL_ARGUMENT;
}
