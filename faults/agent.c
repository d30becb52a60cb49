/* agent.c: the agent's entry point. It follows the program from start to end and hands each JVMTI event to the
 * faults, the observer or the sampler. */
#include <string.h>

#include "faults/breakpoint.h"
#include "faults/checked.h"
#include "faults/discards.h"
#include "faults/events.h"
#include "faults/fault.h"
#include "faults/frames.h"
#include "faults/inspect.h"
#include "faults/jvm.h"
#include "faults/observer.h"
#include "faults/protocol.h"
#include "faults/sampler.h"
#include "faults/sweep/sweep.h"
#include "faults/usage.h"

static char *folder;
static Plan plan;
static jvmtiError capability_error;
static _Atomic bool main_entered, main_ended, vm_died;

/* The owners of the agent's own breakpoints. */
static const char main_methods, landmarks;
enum { AT_MAIN = 1, AT_UNCAUGHT = 2, AT_EXIT = 4 };

static const struct {
    const char *class, *name, *signature;
    unsigned role;
} landmark_methods[] = {
    {"java/lang/Thread", "dispatchUncaughtException", "(Ljava/lang/Throwable;)V", AT_UNCAUGHT},
    {"java/lang/Runtime", "exit", "(I)V", AT_EXIT},
    {"java/lang/Runtime", "halt", "(I)V", AT_EXIT},
};

static void watch_landmarks(JNIEnv *jni) {
    for (size_t i = 0; i < sizeof landmark_methods / sizeof *landmark_methods; i++) {
        unsigned role = landmark_methods[i].role;
        if (role == AT_EXIT && plan.fault_count == 0) continue;
        jclass class = jvm_class(jni, landmark_methods[i].class);
        jmethodID method = jvm_method(jni, class, landmark_methods[i].name, landmark_methods[i].signature);
        if (!method || !breakpoint_set(&landmarks, method, 0, role))
            events_problem("the JVM allows no breakpoint in %s.%s", landmark_methods[i].class,
                           landmark_methods[i].name);
    }
}

/* Since Java 21 a main method may take no arguments. */
static bool is_main_method(jmethodID method) {
    AUTO_DEALLOCATE char *name = NULL;
    AUTO_DEALLOCATE char *signature = NULL;
    return (*jvmti)->GetMethodName(jvmti, method, &name, &signature, NULL) == JVMTI_ERROR_NONE &&
           strcmp(name, "main") == 0 &&
           (strcmp(signature, "([Ljava/lang/String;)V") == 0 || strcmp(signature, "()V") == 0);
}

static void watch_for_main(JNIEnv *jni, jclass class) {
    AUTO_FREE char *name = jvm_class_name(class);
    if (!name || strcmp(name, plan.main_class) != 0) return;
    for (; class; class = (*jni)->GetSuperclass(jni, class)) { /* it may be inherited */
        jint count = 0;
        AUTO_DEALLOCATE jmethodID *methods = NULL;
        (*jvmti)->GetClassMethods(jvmti, class, &count, &methods);
        for (jint i = 0; i < count; i++)
            if (is_main_method(methods[i])) breakpoint_set(&main_methods, methods[i], 0, AT_MAIN);
    }
}

static void enter_main(JNIEnv *jni) {
    main_entered = true;
    events_write(EVENT_MAIN, NULL);
    fault_arm_loaded_classes(jni);
    breakpoint_clear(&main_methods);
    if (plan.fault_count == 0) jvm_enable(JVMTI_EVENT_CLASS_PREPARE, false);
}

/* A class that the agent's own work loads may hold a trigger too, so this one runs on a busy thread as well. */
static void JNICALL on_class_prepare(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass class) {
    if (main_entered)
        fault_arm_class(jni, class);
    else
        watch_for_main(jni, class);
}

static void pass_landmark(JNIEnv *jni, const ThreadState *self, unsigned roles) {
    if (roles & AT_UNCAUGHT) {
        observer_uncaught(jni, self);
        fault_thread_ended(jni, self); /* now, so that the handler has room to print */
    }
    if (roles & AT_EXIT) fault_program_exits(jni);
}

static void JNICALL on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    Stop stop = trigger_stop(self, method, location);
    stop.enters_main = !main_entered && self->is_main && breakpoint_roles(&main_methods, method, location);
    if (stop.enters_main) enter_main(jni);
    pass_landmark(jni, self, breakpoint_roles(&landmarks, method, location));
    jthrowable overflow = fault_stop_at(jni, &stop);
    thread_state_leave(self);
    if (!overflow) return;
    inspect_refusal(jni);
    (*jni)->Throw(jni, overflow);
}

static void on_throw(JNIEnv *jni, const Throw *throw) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    if (observer_thrown(jni, self, throw)) fault_error_thrown(jni, origin_is_overflow(jni, throw->thrown));
    thread_state_leave(self);
}

static void JNICALL on_exception(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location,
                                 jobject thrown, jmethodID catch_method, jlocation catch_location) {
    on_throw(jni, &(Throw){thrown, method, location});
}

static void JNICALL on_frame_pop(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jboolean by_exception) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    fault_frame_popped(jni, self);
    thread_state_leave(self);
}

static void JNICALL on_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    /* The launcher itself prints what the main class's initialiser throws, and calls no handler. A thread that
     * still has frames is ending by System.exit. */
    if (self->is_main && !main_entered && !frames_depth()) observer_uncaught(jni, self);
    if (self->is_main) main_ended = true;
    fault_thread_ended(jni, self);
    thread_state_discard(jni);
}

static void JNICALL on_resource_exhausted(jvmtiEnv *env, JNIEnv *jni, jint flags, const void *reserved,
                                          const char *description) {
    if (!jvm_has_extensions()) thread_state_current()->refusal = origin_of_exhaustion(flags, description);
}

static void on_refused(jvmtiEnv *env, JNIEnv *jni, jint region, jlong bytes, jboolean injected) {
    inspect_refusal(jni);
    thread_state_current()->refusal = (Origin){region, .evidence = EVIDENCE_GATE, .injected = injected};
}

static void on_request(jvmtiEnv *env, JNIEnv *jni, jint region, jlong bytes, jboolean *refuse) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    if (fault_refuses(jni, self, region, bytes)) *refuse = JNI_TRUE;
    thread_state_leave(self);
}

static void JNICALL on_collection_start(jvmtiEnv *env) { sampler_collection_started(); }
static void JNICALL on_collection_finish(jvmtiEnv *env) { sampler_collection_finished(); }

static void JNICALL on_vm_death(jvmtiEnv *env, JNIEnv *jni) {
    thread_state_current()->busy = true;
    sampler_stop();
    fault_report_unreached();
    if (breakpoint_was_lost(&landmarks)) events_problem(BREAKPOINT_LOST);
    events_write(EVENT_END, NULL);
    vm_died = true;
}

/* If the program leaves the heap full, HotSpot cannot make the thread that shuts it down. Its launcher then returns
 * main's status as usual, and there is no VMDeath. */
__attribute__((destructor)) static void on_process_exit(void) {
    if (main_ended && !vm_died) events_write(EVENT_END, NULL);
}

static void listen(void) {
    static const jvmtiEvent events[] = {JVMTI_EVENT_CLASS_PREPARE,
                                        JVMTI_EVENT_BREAKPOINT,
                                        JVMTI_EVENT_EXCEPTION,
                                        JVMTI_EVENT_RESOURCE_EXHAUSTED,
                                        JVMTI_EVENT_GARBAGE_COLLECTION_START,
                                        JVMTI_EVENT_THREAD_END,
                                        JVMTI_EVENT_VM_DEATH};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) jvm_enable(events[i], true);
    if (!discards_watch(on_throw)) events_problem("the JVM does not let the agent see what JNI code clears");
    if (jvm_has_extensions()) {
        ((SpillwaySkipCaughtExceptions)jvm_extension(SPILLWAY_SKIP_CAUGHT_EXCEPTIONS))(jvmti);
        jvm_set_extension_callback(SPILLWAY_REQUEST_EVENT, (jvmtiExtensionEvent)(void *)on_request);
        jvm_set_extension_callback(SPILLWAY_REFUSED_EVENT, (jvmtiExtensionEvent)(void *)on_refused);
    }
}

/* A program may start another JVM with its own flags, ours among them. What happens there is not the case's. */
static bool claim_folder(void) {
    AUTO_FREE char *events_path = checked_format("%s/" AGENT_EVENTS_FILE, folder);
    return events_open(events_path);
}

static bool read_plan(void) {
    AUTO_FREE char *plan_path = checked_format("%s/" AGENT_PLAN_FILE, folder);
    json_error_t error;
    if (plan_parse(json_load_file(plan_path, 0, &error), &plan, &error)) return true;
    events_problem("the agent cannot read its plan: %s", error.text);
    return false;
}

static bool can_observe(JNIEnv *jni) {
    if (capability_error != JVMTI_ERROR_NONE)
        events_problem("the JVM lacks JVMTI capabilities that the agent needs (error %d)", capability_error);
    else if (!origin_prepare(jni))
        events_problem("the JVM's Throwable lacks the fields that the agent reads");
    else
        return true;
    return false;
}

/* All that depends on the case begins here, on the thread that will run main, before any class of the program's. */
static void begin_case(JNIEnv *jni) {
    if (!claim_folder() || !read_plan()) return;
    AUTO_FREE char *vm = jvm_property("java.vm.name");
    events_write(EVENT_STARTED, json_pack("{ss? sb}", "vm", vm, "extensions", jvm_has_extensions()));
    if (!can_observe(jni)) return;
    if (plan.sweep) {
        inspect_start(&plan);
        sweep_begin(jni, plan.sweep);
        return;
    }
    ThreadState *self = thread_state_enter();
    self->is_main = true;
    observer_start(&plan);
    inspect_start(&plan);
    usage_prepare(jni);
    fault_prepare_all(jni, &plan);
    watch_landmarks(jni);
    if (plan.samples) sampler_start(jni);
    listen();
    thread_state_leave(self);
}

static void JNICALL on_vm_init(jvmtiEnv *env, JNIEnv *jni, jthread thread) { begin_case(jni); }

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    static const jvmtiCapabilities capabilities = {
        .can_generate_breakpoint_events = 1,
        .can_generate_exception_events = 1,
        .can_generate_frame_pop_events = 1,
        .can_generate_garbage_collection_events = 1,
        .can_generate_resource_exhaustion_heap_events = 1,
        .can_generate_resource_exhaustion_threads_events = 1,
        .can_get_bytecodes = 1,
        .can_get_line_numbers = 1,
        .can_get_source_file_name = 1,
    };
    static const jvmtiEventCallbacks callbacks = {
        .VMInit = on_vm_init,
        .VMDeath = on_vm_death,
        .ClassPrepare = on_class_prepare,
        .Breakpoint = on_breakpoint,
        .Exception = on_exception,
        .FramePop = on_frame_pop,
        .ThreadEnd = on_thread_end,
        .ResourceExhausted = on_resource_exhausted,
        .GarbageCollectionStart = on_collection_start,
        .GarbageCollectionFinish = on_collection_finish,
    };
    if (!options || !*options) {
        fputs("usage: -agentpath:" AGENT_LIBRARY "=FOLDER, where FOLDER holds " AGENT_PLAN_FILE "\n", stderr);
        return JNI_ERR;
    }
    if (!jvm_connect(vm)) return JNI_ERR;
    json_set_alloc_funcs(checked_malloc, free);
    folder = checked(strdup(options));
    capability_error = (*jvmti)->AddCapabilities(jvmti, &capabilities);
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    jvm_enable(JVMTI_EVENT_VM_INIT, true);
    return JNI_OK;
}
