/* sweep.c: see sweep.h. */
#include "faults/sweep/sweep.h"

#include <unistd.h>

#include "faults/breakpoint.h"
#include "faults/events.h"
#include "faults/jvm.h"
#include "faults/origin.h"
#include "faults/sweep/checks.h"
#include "faults/sweep/confirm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/locks.h"
#include "faults/sweep/preload.h"
#include "faults/sweep/role.h"
#include "faults/sweep/root.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/span.h"

static const char landmarks; /* the owner of these breakpoints */
enum { AT_UNCAUGHT = 1, AT_MISSING_CLASS = 2 };

static void on_request(jvmtiEnv *env, JNIEnv *jni, jint region, jlong bytes, jboolean *refuse) {
    ThreadState *self = thread_state_current();
    if (span_includes(self) && !settings.confirm && role_refuses(jni, self, region)) *refuse = JNI_TRUE;
}

static void note_death(JNIEnv *jni, const ThreadState *self) {
    jobject thrown = thread_state_last_thrown(jni, self);
    AUTO_FREE char *class = thrown ? jvm_class_name((*jni)->GetObjectClass(jni, thrown)) : NULL;
    checks_thread_dies(jni, class ? class : "an exception");
}

static void JNICALL on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    if (span_starts_at(method, location) && !role_has_faulted()) span_open(jni, self, thread);
    locks_note_stop(method, location);
    unsigned roles = breakpoint_roles(&landmarks, method, location);
    if (roles & AT_UNCAUGHT) note_death(jni, self);
    /* Whatever breaks once a poisoned class has been used says no more than that it is poisoned. */
    if (roles & AT_MISSING_CLASS && checks_find_poisoned_class(jni)) role_finish();
    jthrowable overflow = settings.confirm ? confirm_stop_at(jni, self, method, location) : NULL;
    thread_state_leave(self);
    if (overflow) (*jni)->Throw(jni, overflow);
}

static void JNICALL on_exception(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location,
                                 jobject thrown, jmethodID catch_method, jlocation catch_location) {
    ThreadState *self = thread_state_enter();
    if (!self) return;
    jvm_refer_weakly(jni, &self->last_thrown, thrown);
    if (settings.confirm && !settings.always && origin_is_memory_error(jni, thrown)) confirm_release(jni);
    thread_state_leave(self);
}

static void JNICALL on_frame_pop(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jboolean by_exception) {
    span_close();
    role_lift_fault();
    if (settings.confirm) confirm_release(jni);
}

static void JNICALL on_class_prepare(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass class) {
    if (settings.confirm)
        confirm_arm_class(jni, class);
    else
        preload_note_class(class);
}

/* Only these threads' deaths are of interest, and following every throw has its cost. */
static void JNICALL on_thread_start(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    span_thread_started(jni, thread);
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_EXCEPTION, thread);
}

static void JNICALL on_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) { span_thread_ended(jni); }

static void check_landmarks(void) {
    if (role_is_survey() && (breakpoint_was_lost(&landmarks) || locks_watch_was_lost()))
        ledger_give_up(BREAKPOINT_LOST);
}

/* The program has called System.exit. That is a main method's right, and its status after a fault is its own affair. */
static void JNICALL on_vm_death(jvmtiEnv *env, JNIEnv *jni) {
    span_close();
    if (!span.may_exit && !role_has_faulted()) role_fail("it ends the JVM, so nothing after that can be checked");
    if (!span.may_exit) ledger_find(FINDING_CRASH, "the program ended the JVM");
    if (!role_is_survey()) role_finish();
    checks_after_verify();
    check_landmarks();
    ledger->survey_passed = true;
}

static void set_landmark(JNIEnv *jni, const char *class, const char *name, const char *signature, unsigned role) {
    jmethodID method = jvm_method(jni, jvm_class(jni, class), name, signature);
    if (!method || !breakpoint_set(&landmarks, method, 0, role))
        ledger_give_up("the JVM allows no breakpoint in %s.%s", class, name);
}

static void listen(JNIEnv *jni) {
    static const jvmtiEventCallbacks callbacks = {
        .Breakpoint = on_breakpoint,
        .ClassPrepare = on_class_prepare,
        .Exception = on_exception,
        .FramePop = on_frame_pop,
        .ThreadStart = on_thread_start,
        .ThreadEnd = on_thread_end,
        .VMDeath = on_vm_death,
    };
    static const jvmtiEvent events[] = {JVMTI_EVENT_BREAKPOINT, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_THREAD_END,
                                        JVMTI_EVENT_VM_DEATH};
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) jvm_enable(events[i], true);
    if (settings.confirm) jvm_enable(JVMTI_EVENT_EXCEPTION, true);
    jvm_set_extension_callback(SPILLWAY_REQUEST_EVENT, (jvmtiExtensionEvent)(void *)on_request);
    if (!locks_prepare(jni)) ledger_give_up("the JVM does not let the agent look at its locks");
    set_landmark(jni, "java/lang/Thread", "dispatchUncaughtException", "(Ljava/lang/Throwable;)V", AT_UNCAUGHT);
    set_landmark(jni, "java/lang/NoClassDefFoundError", "<init>", "(Ljava/lang/String;)V", AT_MISSING_CLASS);
}

static void JNICALL agent_branch(JNIEnv *jni, jclass agent) {
    if (settings.confirm) {
        ThreadState *self = thread_state_enter();
        listen(jni);
        confirm_start(jni);
        thread_state_leave(self);
    } else {
        listen(jni);
        root_run(jni);
    }
}

static void JNICALL agent_watch(JNIEnv *jni, jclass agent, jobject method, jboolean may_exit) {
    span_expect(jni, (*jni)->FromReflectedMethod(jni, method), may_exit);
    checks_begin_workload();
}

static jboolean JNICALL agent_faulted(JNIEnv *jni, jclass agent) { return role_has_faulted(); }
static jboolean JNICALL agent_has_other_threads(JNIEnv *jni, jclass agent) { return span_has_other_threads(); }

static void JNICALL agent_check_locks(JNIEnv *jni, jclass agent) {
    if (role_is_survey()) span_require_entry_seen();
    if (!role_has_faulted()) breakpoint_clear(&span); /* after a fault it is ignored, which costs less */
    checks_after_run(jni);
}

static void JNICALL agent_conclude(JNIEnv *jni, jclass agent, jstring failure, jlong aborted_tests) {
    AUTO_FREE char *why = jvm_string(jni, failure);
    if (why) ledger_find(FINDING_VERIFY, "%s", why);
    checks_aborted_tests(aborted_tests);
    checks_find_poisoned_class(jni);
    checks_after_verify();
    if (role_has_faulted()) role_finish();
}

static void JNICALL agent_fail(JNIEnv *jni, jclass agent, jstring why) { role_fail(jvm_string(jni, why)); }

static void JNICALL agent_reject(JNIEnv *jni, jclass agent, jstring why) {
    events_write(EVENT_REJECTED, json_pack("{ss?}", "reason", jvm_string(jni, why)));
    ledger->broken = true;
    _exit(1);
}

static void JNICALL agent_finish(JNIEnv *jni, jclass agent) {
    check_landmarks();
    role_finish();
}

static bool register_natives(JNIEnv *jni) {
    static const JNINativeMethod natives[] = {
        {"branch", "()V", agent_branch},
        {"watch", "(Ljava/lang/reflect/Method;Z)V", agent_watch},
        {"faulted", "()Z", agent_faulted},
        {"hasOtherThreads", "()Z", agent_has_other_threads},
        {"checkLocks", "()V", agent_check_locks},
        {"conclude", "(Ljava/lang/String;J)V", agent_conclude},
        {"fail", "(Ljava/lang/String;)V", agent_fail},
        {"reject", "(Ljava/lang/String;)V", agent_reject},
        {"finish", "()V", agent_finish},
    };
    jclass agent = jvm_class(jni, "spillway/sweep/Agent");
    return agent && (*jni)->RegisterNatives(jni, agent, natives, sizeof natives / sizeof *natives) == JNI_OK;
}

void sweep_begin(JNIEnv *jni, json_t *plan) {
    if (!ledger_open()) {
        events_problem("the system refuses memory for the sweep: %m");
        _exit(1);
    }
    json_error_t error;
    if (!settings_parse(plan, &error)) ledger_give_up("the agent cannot read its plan: %s", error.text);
    extensions_find();
    if (!settings.confirm && !extensions.fork) ledger_give_up("a sweep needs the built-in VM");
    if (!register_natives(jni)) ledger_give_up("the agent cannot load " SWEEP_DRIVER_JAR);
}
