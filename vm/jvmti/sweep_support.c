#include "vm/jvmti/sweep_support.h"

#include "vm/base/lowmem.h"
#include "vm/core/exception.h"
#include "vm/exec/counters.h"
#include "vm/exec/read_ahead.h"
#include "vm/isolation/private_files.h"
#include "vm/isolation/snapshot.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/threads/clock.h"
#include "vm/threads/watchdog.h"

jvmtiError sweep_support_is_reserved(jvmtiEnv *jvmti, jmethodID method, jboolean *reserved) {
    REQUIRE(method, INVALID_METHODID);
    REQUIRE(reserved, NULL_POINTER);
    *reserved = (((const Method *)method)->flags & METHOD_RESERVED_STACK) != 0;
    return JVMTI_ERROR_NONE;
}

jvmtiError sweep_support_is_linking(jvmtiEnv *jvmti, jboolean *linking) {
    REQUIRE(linking, NULL_POINTER);
    *linking = current_thread->frame && current_thread->frame == current_thread->linking_frame;
    return JVMTI_ERROR_NONE;
}

jvmtiError sweep_support_link_boot_class(jvmtiEnv *jvmti, const char *name) {
    REQUIRE_LIVE();
    REQUIRE(name, NULL_POINTER);
    SCOPED_SYMBOL symbol = symbol_of(name);
    Class *klass = loader_load_boot_if_present(current_thread, symbol);
    if (klass && class_link(current_thread, klass)) return JVMTI_ERROR_NONE;
    exception_take(current_thread);
    return JVMTI_ERROR_INVALID_CLASS;
}

jvmtiError sweep_support_confine(jvmtiEnv *jvmti, const char *scratch, const char *copies) {
    REQUIRE_LIVE();
    REQUIRE(scratch && copies, NULL_POINTER);
    REQUIRE(scratch[0] == '/' && copies[0] == '/', ILLEGAL_ARGUMENT);
    private_files_begin(scratch, copies);
    snapshot_note_surroundings();
    return JVMTI_ERROR_NONE;
}

jvmtiError sweep_support_fork(jvmtiEnv *jvmti, jint seconds, jint *status) {
    REQUIRE_LIVE();
    REQUIRE(status, NULL_POINTER);
    REQUIRE(seconds >= 0, ILLEGAL_ARGUMENT);
    enum { FORKS_WORTH_GATHERING = 64 };
    static unsigned forks; /* of this process */
    if (++forks == FORKS_WORTH_GATHERING) lowmem_gather();
    read_ahead_before_fork();
    SnapshotResult result = snapshot_fork(seconds, status);
    REQUIRE(result != SNAPSHOT_ENTANGLED, NOT_AVAILABLE);
    REQUIRE(result != SNAPSHOT_REFUSED, OUT_OF_MEMORY);
    if (result == SNAPSHOT_IN_CHILD) {
        forks = 0;
        read_ahead_in_child();
        *status = SPILLWAY_IN_CHILD;
    } else {
        read_ahead_after_child(current_thread);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError sweep_support_get_progress(jvmtiEnv *jvmti, jlong *work, jlong *nanos) {
    REQUIRE(work && nanos, NULL_POINTER);
    *work = clock_work();
    *nanos = clock_now();
    return JVMTI_ERROR_NONE;
}

jvmtiError sweep_support_pause_counting(jvmtiEnv *jvmti, jboolean paused) {
    return counters_pause(paused) ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError sweep_support_set_watchdog(jvmtiEnv *jvmti, jlong work, jlong nanos, SpillwayStalled stalled) {
    REQUIRE_LIVE();
    REQUIRE(work >= 0 && nanos >= 0, ILLEGAL_ARGUMENT);
    watchdog_set(work, nanos, stalled);
    return JVMTI_ERROR_NONE;
}
