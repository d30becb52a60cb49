/* confirm.c: see confirm.h. */
#include "faults/sweep/confirm.h"

#include <string.h>

#include "faults/ballast.h"
#include "faults/breakpoint.h"
#include "faults/bytecode.h"
#include "faults/jvm.h"
#include "faults/overflow.h"
#include "faults/sweep/role.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/site.h"
#include "faults/sweep/span.h"
#include "faults/usage.h"

static struct {
    const char *method;
    json_int_t bci, frame, occurrence;
    json_t *frames;
    Region region;
} wanted;

static _Atomic json_int_t arrivals;
static JvmFlags flags;
static Ballast ballast;

static bool starts_an_instruction(jmethodID method, json_int_t bci) {
    jint length = 0;
    AUTO_DEALLOCATE uint8_t *code = NULL;
    (*jvmti)->GetBytecodes(jvmti, method, &length, &code);
    int at = 0;
    while (at < length && at < bci) at += bytecode_length(code, at);
    return at == bci && at < length;
}

void confirm_arm_class(JNIEnv *jni, jclass class) {
    AUTO_FREE char *class_name = jvm_class_name(class);
    if (!class_name || strncmp(class_name, wanted.method, strlen(class_name)) != 0) return;
    jint count = 0;
    AUTO_DEALLOCATE jmethodID *methods = NULL;
    (*jvmti)->GetClassMethods(jvmti, class, &count, &methods);
    for (jint i = 0; i < count; i++) {
        AUTO_FREE char *name = jvm_method_name(jni, methods[i]);
        if (name && strcmp(name, wanted.method) == 0 && starts_an_instruction(methods[i], wanted.bci))
            breakpoint_set(&wanted, methods[i], wanted.bci, 1);
    }
}

void confirm_start(JNIEnv *jni) {
    const char *region;
    if (json_unpack(settings.confirm, "{ss sI so s{ss sI sI}}", "region", &region, "occurrence", &wanted.occurrence,
                    "frames", &wanted.frames, "instruction", "method", &wanted.method, "bci", &wanted.bci, "frame",
                    &wanted.frame) != 0)
        ledger_give_up("the finding has no instruction to stop at");
    wanted.region = region_named(region);
    role_try_alone((Point){.region = wanted.region});
    usage_prepare(jni);
    overflow_prepare(jni);
    flags = jvm_flags_read(jni);
    jvm_enable(JVMTI_EVENT_CLASS_PREPARE, true);
    jvm_visit_prepared_classes(jni, confirm_arm_class);
}

/* The frames shown are cut off at a fixed number, so on a deep stack only the shorter list's are compared. */
static bool has_wanted_frames(JNIEnv *jni) {
    json_t *place = site_describe_frames(jni, span.entry), *frames = json_object_get(place, "frames");
    size_t count = json_array_size(wanted.frames) - wanted.frame;
    bool same = json_array_size(frames) >= count;
    for (size_t i = 0; same && i < count; i++)
        same = json_equal(json_array_get(frames, i), json_array_get(wanted.frames, wanted.frame + i));
    json_decref(place);
    return same;
}

static void lay_ballast(JNIEnv *jni, ThreadState *self) {
    FaultKind kind = wanted.region == REGION_HEAP     ? FAULT_EXHAUST_HEAP
                     : wanted.region == REGION_DIRECT ? FAULT_EXHAUST_DIRECT
                                                      : FAULT_EXHAUST_CLASSES;
    Laying laying = {jni, self, &(FaultPlan){.kind = kind, .region = wanted.region}, flags, .ballast = &ballast};
    if (!ballast_lay(&laying)) ledger_give_up("%s", laying.failure);
}

jthrowable confirm_stop_at(JNIEnv *jni, ThreadState *self, jmethodID method, jlocation location) {
    if (!span_includes(self) || !breakpoint_roles(&wanted, method, location)) return NULL;
    if (!has_wanted_frames(jni) || ++arrivals != wanted.occurrence) return NULL;
    breakpoint_clear(&wanted);
    role_note_fault(jni);
    if (wanted.region == REGION_STACK) return overflow_provoke(jni);
    lay_ballast(jni, self);
    return NULL;
}

void confirm_release(JNIEnv *jni) {
    jvm_lock();
    Ballast held = ballast;
    ballast = (Ballast){0};
    jvm_unlock();
    if (held.count && wanted.region == REGION_DIRECT) ballast_free_direct(jni, &held);
    ballast_drop(jni, &held);
}
