/* observer.c: an error is thrown again by every `finally` and `synchronized` on its way, and HotSpot uses one object
 * for many errors. So neither an event nor an object is an error: a new one begins with each refusal, and with each
 * object other than the thread's last. */
#include "faults/observer.h"

#include "faults/events.h"
#include "faults/frames.h"
#include "faults/inspect.h"
#include "faults/jvm.h"

static const Plan *plan;
static bool has_case_error;
static jweak case_error; /* NULL until its object has been seen */

/* The last real error on a stack with none of the program's frames. A pool may hand it over to be thrown again. */
static struct {
    jweak error;
    Origin origin;
} stray;

void observer_start(const Plan *case_plan) { plan = case_plan; }

static bool refers_to(JNIEnv *jni, jweak reference, jobject object) {
    return reference && (*jni)->IsSameObject(jni, reference, object);
}

static void refer_to(JNIEnv *jni, jweak *reference, jobject object) {
    if (*reference) (*jni)->DeleteWeakGlobalRef(jni, *reference);
    *reference = (*jni)->NewWeakGlobalRef(jni, object);
}

static json_t *describe_throwable(JNIEnv *jni, jthrowable thrown) {
    AUTO_FREE char *class = jvm_class_name((*jni)->GetObjectClass(jni, thrown));
    AUTO_FREE char *message = origin_message(jni, thrown);
    return json_pack("{ss? ss?}", "class", class, "message", message);
}

static void hold_case_error(JNIEnv *jni, ThreadState *self, jthrowable error) {
    refer_to(jni, &case_error, error);
    self->holds_case_error = true;
}

/* `fields` has its class and message. */
static void record_case_error(JNIEnv *jni, json_t *fields, Origin origin) {
    has_case_error = true;
    json_object_update_new(fields,
                           json_pack("{ss ss si so}", "region", region_name(origin.region), "evidence", origin.evidence,
                                     "depth", frames_depth(), "in", frames_find(jni, plan->in)));
    events_write(EVENT_ERROR, frames_describe(jni, fields));
    inspect_error();
}

static bool observe_error(JNIEnv *jni, ThreadState *self, const Throw *throw, Origin refusal) {
    Origin origin = origin_of(jni, throw, refusal);
    bool is_programs = frames_include_program(jni);
    jvm_lock();
    if (origin.region == REGION_NONE && refers_to(jni, stray.error, throw->thrown)) origin = stray.origin;
    if (!is_programs) {
        refer_to(jni, &stray.error, throw->thrown);
        stray.origin = origin;
    } else if (!has_case_error) {
        hold_case_error(jni, self, throw->thrown);
        record_case_error(jni, describe_throwable(jni, throw->thrown), origin);
    } else if (refusal.recorded && origin.region == refusal.region) {
        hold_case_error(jni, self, throw->thrown);
    }
    jvm_unlock();
    return is_programs;
}

bool observer_thrown(JNIEnv *jni, ThreadState *self, const Throw *throw) {
    Origin refusal = self->refusal;
    self->refusal.evidence = NULL;
    bool same_object = refers_to(jni, self->last_thrown, throw->thrown);
    if (!same_object) refer_to(jni, &self->last_thrown, throw->thrown);
    if (!origin_is_memory_error(jni, throw->thrown)) return false;
    if (refusal.evidence && self->holds_case_error && refers_to(jni, case_error, throw->thrown))
        self->holds_case_error = false;
    bool seen_before = same_object && !refusal.evidence && has_case_error;
    return !seen_before && observe_error(jni, self, throw, refusal);
}

static bool is_in_programs_native_method(JNIEnv *jni) {
    jmethodID method;
    jlocation location;
    return (*jvmti)->GetFrameLocation(jvmti, NULL, 0, &method, &location) == JVMTI_ERROR_NONE && location < 0 &&
           frames_is_program_method(jni, method);
}

/* Only for the heap: HotSpot also gives notice of metaspace that it wanted for itself, and then throws nothing. */
bool observer_exhausted(JNIEnv *jni, ThreadState *self, const char *description) {
    if (!self->refusal.evidence || self->refusal.region != REGION_HEAP || !is_in_programs_native_method(jni))
        return false;
    jvm_lock();
    self->refusal.recorded = !has_case_error;
    if (self->refusal.recorded)
        record_case_error(jni, json_pack("{ss ss?}", "class", "java.lang.OutOfMemoryError", "message", description),
                          self->refusal);
    jvm_unlock();
    return true;
}

void observer_uncaught(JNIEnv *jni, const ThreadState *self) {
    jthrowable thrown = self->last_thrown ? (*jni)->NewLocalRef(jni, self->last_thrown) : NULL;
    if (!thrown) return;
    AUTO_FREE char *thread = jvm_thread_name(jni);
    json_t *fields = describe_throwable(jni, thrown);
    json_object_update_new(fields, json_pack("{ss? sb sb}", "thread", thread, "main", self->is_main, "case_error",
                                             self->holds_case_error && refers_to(jni, case_error, thrown)));
    events_write(EVENT_UNCAUGHT, fields);
}
