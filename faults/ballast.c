/* ballast.c: what every kind of ballast shares. */
#include "faults/ballast.h"

#include <stdarg.h>

#include "faults/checked.h"
#include "faults/jvm.h"

bool ballast_lay(Laying *laying) {
    switch (laying->plan->kind) {
    case FAULT_EXHAUST_DIRECT: return ballast_lay_direct(laying);
    case FAULT_EXHAUST_CLASSES: return ballast_lay_classes(laying);
    default: return ballast_lay_heap(laying);
    }
}

void ballast_hold(JNIEnv *jni, Ballast *ballast, jobject piece, jlong bytes) {
    if (ballast->count == ballast->capacity) {
        ballast->capacity = 2 * ballast->capacity + 64;
        ballast->pieces = checked(reallocarray(ballast->pieces, ballast->capacity, sizeof(jobject)));
    }
    ballast->pieces[ballast->count++] = jvm_keep(jni, piece);
    ballast->bytes += bytes;
}

void ballast_drop(JNIEnv *jni, Ballast *ballast) {
    for (size_t i = 0; i < ballast->count; i++) (*jni)->DeleteGlobalRef(jni, ballast->pieces[i]);
    free(ballast->pieces);
    *ballast = (Ballast){0};
}

bool ballast_fail(Laying *laying, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(laying->failure, sizeof laying->failure, format, arguments);
    va_end(arguments);
    return false;
}

bool ballast_fail_no_room(Laying *laying, jlong free_bytes) {
    return ballast_fail(laying, "`leave` is %lld bytes, which is more than the free space of about %ld bytes",
                        laying->plan->leave, free_bytes);
}

bool ballast_fail_limit_ignored(Laying *laying, jlong limit) {
    return ballast_fail(laying, "the JVM ignores its %s limit of %ld bytes: it accepted %ld bytes of ballast",
                        region_name(laying->plan->region), limit, laying->ballast->bytes);
}
