/* monitors.c: who holds and who awaits Java's monitors, and the raw monitors of agents. */
#include "vm/jvmti/stack.h"
#include "vm/threads/monitor.h"
#include "vm/threads/raw_monitor.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/thread_status.h"

static bool is_ownership(const Thread *t, const LockRecord *lock) {
    return lock->first && monitor_is_held(t, lock->object);
}

jvmtiError jvmti_GetOwnedMonitorInfo(jvmtiEnv *jvmti, jthread thread, jint *count, jobject **monitors) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_get_owned_monitor_info);
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(count && monitors, NULL_POINTER);
    ObjectList list = {0};
    for (const LockRecord *lock = t->locks_top; lock != t->locks;)
        if (is_ownership(t, --lock)) env_list_add(&list, lock->object);
    return env_list_give(&list, count, monitors);
}

jvmtiError jvmti_GetOwnedMonitorStackDepthInfo(jvmtiEnv *jvmti, jthread thread, jint *count,
                                               jvmtiMonitorStackDepthInfo **monitors) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_get_owned_monitor_stack_depth_info);
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(count && monitors, NULL_POINTER);
    VEC(jvmtiMonitorStackDepthInfo) list = {0};
    for (const LockRecord *lock = t->locks_top; lock != t->locks;)
        if (is_ownership(t, --lock))
            VEC_PUSH(list, (jvmtiMonitorStackDepthInfo){env_local(lock->object), stack_depth_of(t, lock->frame)});
    *count = (jint)list.count;
    *monitors = list.items;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetCurrentContendedMonitor(jvmtiEnv *jvmti, jthread thread, jobject *monitor) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_get_current_contended_monitor);
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(monitor, NULL_POINTER);
    *monitor = env_local(t->blocker);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectMonitorUsage(jvmtiEnv *jvmti, jobject monitor, jvmtiMonitorUsage *usage) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_get_monitor_info);
    const Object *object = handle_get(monitor);
    REQUIRE(object, INVALID_OBJECT);
    REQUIRE(usage, NULL_POINTER);
    const Thread *owner = monitor_owner(object);
    usage->owner = owner ? env_local(owner->object) : NULL;
    usage->entry_count = owner ? (jint)monitor_entry_count(owner, object) : 0;
    ObjectList waiting = {0}, to_be_notified = {0};
    FOR_EACH_THREAD (t) {
        if (t->blocker != object) continue;
        env_list_add(&waiting, t->object);
        if (thread_status(t) & JVMTI_THREAD_STATE_IN_OBJECT_WAIT) env_list_add(&to_be_notified, t->object);
    }
    env_list_give(&waiting, &usage->waiter_count, &usage->waiters);
    return env_list_give(&to_be_notified, &usage->notify_waiter_count, &usage->notify_waiters);
}

jvmtiError jvmti_CreateRawMonitor(jvmtiEnv *jvmti, const char *name, jrawMonitorID *monitor) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(name && monitor, NULL_POINTER);
    *monitor = checked_calloc(1, sizeof(RawMonitor));
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_raw(jrawMonitorID monitor) {
    REQUIRE(scheduler_owns_os_thread(), UNATTACHED_THREAD);
    return monitor ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_MONITOR;
}

static jvmtiError as_owner(bool was_owner) { return was_owner ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_MONITOR_OWNER; }

jvmtiError jvmti_DestroyRawMonitor(jvmtiEnv *jvmti, jrawMonitorID id) {
    REQUIRE_ONLOAD_OR_LIVE();
    TRY(check_raw(id));
    RawMonitor *monitor = (RawMonitor *)id;
    TRY(as_owner((!monitor->owner || monitor->owner == current_thread) && !monitor->entering.first &&
                 !monitor->waiting.first));
    free(monitor);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorEnter(jvmtiEnv *jvmti, jrawMonitorID monitor) {
    TRY(check_raw(monitor));
    raw_monitor_enter(current_thread, (RawMonitor *)monitor);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorExit(jvmtiEnv *jvmti, jrawMonitorID monitor) {
    TRY(check_raw(monitor));
    return as_owner(raw_monitor_exit(current_thread, (RawMonitor *)monitor));
}

jvmtiError jvmti_RawMonitorWait(jvmtiEnv *jvmti, jrawMonitorID monitor, jlong millis) {
    TRY(check_raw(monitor));
    RawWaitResult result = raw_monitor_wait(current_thread, (RawMonitor *)monitor, millis);
    return result == RAW_WAIT_INTERRUPTED ? JVMTI_ERROR_INTERRUPT : as_owner(result == RAW_WAIT_DONE);
}

jvmtiError jvmti_RawMonitorNotify(jvmtiEnv *jvmti, jrawMonitorID monitor) {
    TRY(check_raw(monitor));
    return as_owner(raw_monitor_notify(current_thread, (RawMonitor *)monitor, false));
}

jvmtiError jvmti_RawMonitorNotifyAll(jvmtiEnv *jvmti, jrawMonitorID monitor) {
    TRY(check_raw(monitor));
    return as_owner(raw_monitor_notify(current_thread, (RawMonitor *)monitor, true));
}
