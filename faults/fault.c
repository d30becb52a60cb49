/* fault.c: see fault.h. The agent's lock guards each fault's phase; while a fault begins or is lifted, it belongs to
 * the thread that moved it to that phase. */
#include "faults/fault.h"

#include "faults/ballast.h"
#include "faults/checked.h"
#include "faults/events.h"
#include "faults/frames.h"
#include "faults/jvm.h"
#include "faults/origin.h"
#include "faults/overflow.h"
#include "faults/sampler.h"
#include "faults/sweep/site.h"

enum { LAYING_POLL_MILLISECONDS = 100, LAYING_POLLS = 50 };

typedef enum { PHASE_WAITING, PHASE_BEGINNING, PHASE_IN_FORCE, PHASE_OVER } Phase;

typedef struct {
    const FaultPlan *plan;
    int index;
    Phase phase;
    Trigger trigger;
    const ThreadState *thread; /* the one that triggered it */
    jint depth;                /* of the triggering frame */
    Ballast ballast;
    json_int_t requests, refusals;
} Fault;

static Fault *faults;
static size_t fault_count;
static JvmFlags flags;

#define FOR_EACH_FAULT(fault) for (Fault *fault = faults; fault < faults + fault_count; fault++)

static bool has_ballast(const Fault *fault) { return fault->plan->kind <= FAULT_EXHAUST_HEAP; }

static void report(const Fault *fault, const char *event, json_t *fields) {
    json_object_set_new(fields, "fault", json_integer(fault->index));
    events_write(event, fields);
}

static void report_fired(JNIEnv *jni, const Fault *fault, jlong bytes) {
    report(fault, EVENT_FIRED, frames_describe(jni, json_pack("{sI}", "bytes", (json_int_t)bytes)));
}

static Phase give_up(const Fault *fault, const char *reason, bool unsupported) {
    report(fault, EVENT_FAULT_FAILED, json_pack("{ss sb}", "reason", reason, "unsupported", unsupported));
    return PHASE_OVER;
}

static bool any_fault(FaultKind kind) {
    FOR_EACH_FAULT (fault)
        if (fault->plan->kind == kind) return true;
    return false;
}

void fault_prepare_all(JNIEnv *jni, const Plan *plan) {
    faults = checked(calloc(plan->fault_count + 1, sizeof *faults));
    for (; fault_count < plan->fault_count; fault_count++) {
        const FaultPlan *planned = &plan->faults[fault_count];
        Fault *fault = &faults[fault_count];
        *fault = (Fault){planned, (int)fault_count, .trigger.plan = &planned->at};
        if (planned->kind == FAULT_FAIL && !jvm_has_extensions())
            fault->phase = give_up(fault, "`fail` needs the built-in VM", true);
    }
    if (any_fault(FAULT_EXHAUST_STACK)) overflow_prepare(jni);
    if (any_fault(FAULT_EXHAUST_HEAP) || any_fault(FAULT_EXHAUST_INTERN) || any_fault(FAULT_EXHAUST_CLASSES))
        flags = jvm_flags_read(jni);
}

/* Triggers */

void fault_arm_class(JNIEnv *jni, jclass class) {
    jvm_lock();
    FOR_EACH_FAULT (fault)
        if (fault->phase == PHASE_WAITING) trigger_arm(jni, &fault->trigger, class);
    jvm_unlock();
}

static bool any_trigger_has_a_place(void) {
    FOR_EACH_FAULT (fault)
        if (fault->plan->at.method || fault->plan->at.file) return true;
    return false;
}

void fault_arm_loaded_classes(JNIEnv *jni) {
    if (any_trigger_has_a_place()) jvm_visit_prepared_classes(jni, fault_arm_class);
}

/* Beginning */

static Phase lay_ballast(JNIEnv *jni, ThreadState *self, Fault *fault) {
    Laying laying = {jni, self, fault->plan, flags, .ballast = &fault->ballast};
    sampler_sample(jni);
    self->refusal.evidence = NULL;
    bool laid = ballast_lay(&laying);
    bool out_of_stack = self->refusal.evidence && self->refusal.region == REGION_STACK;
    self->refusal.evidence = NULL;
    if (!laid || out_of_stack) {
        ballast_drop(jni, &fault->ballast);
        return give_up(fault, laid ? "the trigger leaves too little stack to lay ballast" : laying.failure,
                       laying.unsupported);
    }
    report_fired(jni, fault, fault->ballast.bytes);
    sampler_sample(jni);
    return PHASE_IN_FORCE;
}

static Phase overflow_stack(JNIEnv *jni, ThreadState *self, const Fault *fault, jthrowable *error) {
    *error = overflow_provoke(jni);
    if (*error && origin_is_overflow(jni, *error)) {
        report_fired(jni, fault, 0);
        return PHASE_OVER;
    }
    *error = NULL;
    self->refusal.evidence = NULL;
    return give_up(fault, "endless recursion did not end in a StackOverflowError", false);
}

static void watch_requests(Region region) {
    bool watch = false;
    FOR_EACH_FAULT (fault)
        watch |= fault->plan->kind == FAULT_FAIL && fault->plan->region == region && fault->phase == PHASE_IN_FORCE;
    jvm_watch_requests(jvmti, region, watch);
}

static Phase check_refusable(const Fault *fault) {
    jlong used, limit;
    if (jvm_region_usage(jvmti, fault->plan->region, &used, &limit) == JVMTI_ERROR_NONE) return PHASE_IN_FORCE;
    return give_up(fault, "this JVM has no such region", true);
}

/* FramePop keeps HotSpot from compiling for a thread, so it is asked for only where it is needed. */
static void watch_for_return(Fault *fault) {
    jthread thread = NULL;
    (*jvmti)->GetCurrentThread(jvmti, &thread);
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_FRAME_POP, thread);
    jvmtiError error = (*jvmti)->NotifyFramePop(jvmti, thread, 0);
    if (error != JVMTI_ERROR_NONE && error != JVMTI_ERROR_DUPLICATE)
        events_problem("the JVM cannot report the end of the triggering call (JVMTI error %d)", error);
    fault->depth = frames_depth();
}

static Phase inject(JNIEnv *jni, ThreadState *self, Fault *fault, jthrowable *overflow) {
    switch (fault->plan->kind) {
    case FAULT_FAIL: return check_refusable(fault);
    case FAULT_EXHAUST_STACK: return overflow_stack(jni, self, fault, overflow);
    default: return lay_ballast(jni, self, fault);
    }
}

static void begin(JNIEnv *jni, ThreadState *self, Fault *fault, jthrowable *overflow) {
    report(fault, EVENT_TRIGGERED, frames_describe(jni, json_object()));
    FaultKind kind = fault->plan->kind;
    if (fault->plan->until == UNTIL_RETURN && kind != FAULT_EXHAUST_STACK) watch_for_return(fault);
    Phase phase = inject(jni, self, fault, overflow);
    jvm_lock();
    fault->phase = phase;
    if (kind == FAULT_FAIL) watch_requests(fault->plan->region);
    jvm_notify_all();
    jvm_unlock();
}

jthrowable fault_stop_at(JNIEnv *jni, const Stop *stop) {
    bool any_due = false;
    jvm_lock();
    FOR_EACH_FAULT (fault) {
        if (fault->phase != PHASE_WAITING || !trigger_reached(&fault->trigger, stop)) continue;
        fault->phase = PHASE_BEGINNING;
        fault->thread = stop->thread;
        any_due = true;
    }
    jvm_unlock();
    jthrowable overflow = NULL;
    for (FaultKind kind = 0; any_due && kind < FAULT_KIND_COUNT; kind++) {
        FOR_EACH_FAULT (fault) {
            if (fault->plan->kind == kind && fault->thread == stop->thread && fault->phase == PHASE_BEGINNING)
                begin(jni, stop->thread, fault, &overflow);
        }
    }
    return overflow;
}

/* Ending */

/* `jni` may run Java code only if `may_run_java`; without it, direct ballast is left to the collector. */
static void lift(JNIEnv *jni, Fault *fault, Until cause, bool may_run_java) {
    jvm_lock();
    bool in_force = fault->phase == PHASE_IN_FORCE;
    if (in_force) fault->phase = PHASE_OVER;
    if (in_force && fault->plan->kind == FAULT_FAIL) watch_requests(fault->plan->region);
    jvm_unlock();
    if (!in_force) return;
    if (fault->plan->kind == FAULT_EXHAUST_DIRECT && may_run_java) ballast_free_direct(jni, &fault->ballast);
    ballast_drop(jni, &fault->ballast);
    report(fault, EVENT_RELEASED, json_pack("{ss}", "cause", plan_until_name(cause)));
}

/* Waits while another thread lays this ballast, and says whether it was. Not for ever: that thread runs Java code,
 * which may need a lock that this one holds. */
static bool await_laying(const Fault *fault) {
    int polls = 0;
    jvm_lock();
    while (has_ballast(fault) && fault->phase == PHASE_BEGINNING && polls++ < LAYING_POLLS)
        jvm_wait(LAYING_POLL_MILLISECONDS);
    jvm_unlock();
    return polls > 0;
}

void fault_error_thrown(JNIEnv *jni, bool out_of_stack) {
    sampler_sample(NULL);
    FOR_EACH_FAULT (fault) {
        if (await_laying(fault) && fault->plan->leave > 0 && !out_of_stack)
            events_problem("another thread ran out of memory while ballast was being laid, before it had its `leave`");
        if (fault->plan->until == UNTIL_ERROR) lift(jni, fault, UNTIL_ERROR, !out_of_stack);
    }
}

void fault_frame_popped(JNIEnv *jni, const ThreadState *self) {
    jint depth = frames_depth();
    FOR_EACH_FAULT (fault) {
        if (fault->plan->until == UNTIL_RETURN && fault->thread == self && depth <= fault->depth)
            lift(jni, fault, UNTIL_RETURN, true);
    }
}

void fault_thread_ended(JNIEnv *jni, const ThreadState *self) {
    FOR_EACH_FAULT (fault) {
        if (has_ballast(fault) ? self->is_main : fault->thread == self) lift(jni, fault, UNTIL_EXIT, true);
    }
}

void fault_program_exits(JNIEnv *jni) {
    FOR_EACH_FAULT (fault) lift(jni, fault, UNTIL_EXIT, true);
}

/* Requests made with none of the program's frames on the stack, as a thread ends, are not the program's. */
static bool refuses(JNIEnv *jni, Fault *fault, jlong bytes) {
    if (site_is_housekeeping(jni, fault->plan->region)) return false;
    if (++fault->requests < fault->plan->request || !frames_include_program(jni)) return false;
    if (fault->refusals++ == 0) report_fired(jni, fault, bytes);
    if (fault->refusals == fault->plan->times) lift(jni, fault, UNTIL_TIMES, false);
    return true;
}

bool fault_refuses(JNIEnv *jni, const ThreadState *self, Region region, jlong bytes) {
    bool refused = false;
    FOR_EACH_FAULT (fault) {
        if (fault->plan->kind == FAULT_FAIL && fault->plan->region == region && fault->thread == self &&
            fault->phase == PHASE_IN_FORCE)
            refused |= refuses(jni, fault, bytes);
    }
    return refused;
}

static json_t *why_unfired(const Fault *fault) {
    if (fault->phase == PHASE_WAITING) return trigger_why_unreached(&fault->trigger);
    if (fault->plan->kind != FAULT_FAIL || !fault->thread || fault->refusals > 0) return NULL;
    return json_sprintf("it refuses %s request %lld after the trigger, and the program made fewer",
                        region_name(fault->plan->region), fault->plan->request);
}

void fault_report_unreached(void) {
    jvm_lock();
    FOR_EACH_FAULT (fault) {
        json_t *reason = why_unfired(fault);
        if (reason) report(fault, EVENT_UNREACHED, json_pack("{so}", "reason", reason));
    }
    jvm_unlock();
}
