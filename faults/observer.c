/* observer.c: an error is thrown again by every `finally` and `synchronized` on its way, and HotSpot uses one object
 * for many errors. So neither an event nor an object is an error: a new one begins with each refusal, and with each
 * object other than the thread's last. */
#include "faults/observer.h"

#include <string.h>
#include <sys/mman.h>

#include "faults/events.h"
#include "faults/frames.h"
#include "faults/inspect.h"
#include "faults/jvm.h"

static const Plan *plan;
static jweak case_error; /* NULL until there is one */

/* The last real error on a stack with none of the program's frames. A pool may hand it over to be thrown again. */
static struct {
    jweak error;
    Origin origin;
} stray;

void observer_start(const Plan *case_plan) { plan = case_plan; }

static bool refers_to(JNIEnv *jni, jweak reference, jobject object) {
    return reference && (*jni)->IsSameObject(jni, reference, object);
}

static json_t *describe_throwable(JNIEnv *jni, jthrowable thrown) {
    AUTO_FREE char *class = jvm_class_name((*jni)->GetObjectClass(jni, thrown));
    AUTO_FREE char *message = origin_message(jni, thrown);
    return json_pack("{ss? ss?}", "class", class, "message", message);
}

/* Where the system will not let a region grow, HotSpot may throw as if it had reached its limit. Ours never does. */
static bool may_be_the_systems_doing(Region region) {
    enum { LARGEST_GROWTH_BYTES = 64 << 20 };
    if (jvm_has_extensions() || (region != REGION_HEAP && region != REGION_METASPACE && region != REGION_PERMGEN))
        return false;
    void *room = mmap(NULL, LARGEST_GROWTH_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room != MAP_FAILED) munmap(room, LARGEST_GROWTH_BYTES);
    return room == MAP_FAILED;
}

static void record_case_error(JNIEnv *jni, ThreadState *self, jthrowable error, Origin origin) {
    jvm_refer_weakly(jni, &case_error, error);
    self->holds_case_error = true;
    if (may_be_the_systems_doing(origin.region))
        events_problem("the system refuses the JVM memory, so the %s may not have been full",
                       region_name(origin.region));
    json_t *fields = describe_throwable(jni, error);
    json_object_set_new(fields, "injected", json_boolean(origin.injected));
    json_object_update_new(fields, json_pack("{sb ss ss si so}", "overflow", origin_is_overflow(jni, error), "region",
                                             region_name(origin.region), "evidence", origin.evidence, "depth",
                                             frames_depth(), "in", frames_find(jni, plan->in)));
    events_write(EVENT_ERROR, frames_describe(jni, fields));
    inspect_error();
}

static bool observe_error(JNIEnv *jni, ThreadState *self, const Throw *throw, Origin refusal) {
    Origin origin = origin_of(jni, throw, refusal);
    bool is_programs = frames_include_program(jni);
    jvm_lock();
    if (origin.region == REGION_NONE && refers_to(jni, stray.error, throw->thrown)) origin = stray.origin;
    if (!is_programs) {
        jvm_refer_weakly(jni, &stray.error, throw->thrown);
        stray.origin = origin;
    } else if (!case_error) {
        record_case_error(jni, self, throw->thrown, origin);
    }
    jvm_unlock();
    return is_programs;
}

bool observer_thrown(JNIEnv *jni, ThreadState *self, const Throw *throw) {
    Origin refusal = self->refusal;
    self->refusal.evidence = NULL;
    bool same_object = refers_to(jni, self->last_thrown, throw->thrown);
    if (!same_object) jvm_refer_weakly(jni, &self->last_thrown, throw->thrown);
    if (!origin_is_memory_error(jni, throw->thrown)) return false;
    if (refusal.evidence && self->holds_case_error && refers_to(jni, case_error, throw->thrown))
        self->holds_case_error = false;
    bool seen_before = same_object && !refusal.evidence && case_error;
    return !seen_before && observe_error(jni, self, throw, refusal);
}

/* By name, since to ask for the class would load it. */
static bool is_assertion(JNIEnv *jni, jthrowable thrown) {
    for (jclass class = (*jni)->GetObjectClass(jni, thrown); class; class = (*jni)->GetSuperclass(jni, class)) {
        AUTO_FREE char *name = jvm_class_name(class);
        if (name && strcmp(name, "java.lang.AssertionError") == 0) return true;
    }
    return false;
}

void observer_uncaught(JNIEnv *jni, const ThreadState *self) {
    jthrowable thrown = thread_state_last_thrown(jni, self);
    if (!thrown) return;
    AUTO_FREE char *thread = jvm_thread_name(jni);
    json_t *fields = describe_throwable(jni, thrown);
    json_object_update_new(fields, json_pack("{ss? sb sb}", "thread", thread, "main", self->is_main, "case_error",
                                             self->holds_case_error && refers_to(jni, case_error, thrown)));
    json_object_set_new(fields, "assertion", json_boolean(is_assertion(jni, thrown)));
    events_write(EVENT_UNCAUGHT, fields);
}
