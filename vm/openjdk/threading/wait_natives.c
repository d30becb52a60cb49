/* wait_natives.c: Object.wait, notify and notifyAll, and Unsafe.park and unpark. */
#include "vm/openjdk/builtins.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"

static void object_wait(Thread *t, Handle object, jlong millis) { UNCHECKED(monitor_wait(t, object, millis)); }
static void object_notify(Thread *t, Handle object) { UNCHECKED(monitor_notify(t, handle_get(object), false)); }
static void object_notify_all(Thread *t, Handle object) { UNCHECKED(monitor_notify(t, handle_get(object), true)); }

static bool notify_if_held(Object *object, bool all) {
    return monitor_is_held(current_thread, object) && monitor_notify(current_thread, object, all);
}
static bool quick_notify(const Value *arguments, Value *result) { return notify_if_held(arguments[0].l, false); }
static bool quick_notify_all(const Value *arguments, Value *result) { return notify_if_held(arguments[0].l, true); }

static const Native object_natives[] = {
    {"wait", "(J)V", object_wait}, {"notify", "()V", object_notify}, {"notifyAll", "()V", object_notify_all}, {0}};
static const Intrinsic object_intrinsics[] = {
    {"notify", "()V", quick_notify}, {"notifyAll", "()V", quick_notify_all}, {0}};
BUILTINS(object_monitor, "java/lang/Object", object_natives, object_intrinsics);

/* An absolute time is in milliseconds since 1970, and a relative one in nanoseconds, with 0 for no limit. */
static void unsafe_park(Thread *t, Handle unsafe, jboolean absolute, jlong time) {
    if (!absolute && !time) {
        java_thread_park(t, CLOCK_NEVER);
        return;
    }
    int64_t nanos = absolute ? clock_nanos_of_millis(MAX(time, 0)) - clock_wall_nanos() : time;
    java_thread_park(t, scheduler_deadline(t, MAX(nanos, 0)));
}

static bool unsafe_unpark(const Value *arguments, Value *result) {
    Thread *target = object_is_instance(arguments[1].l, known.Thread) ? java_thread_of(arguments[1].l) : NULL;
    if (target) java_thread_unpark(target);
    return true;
}

static const Native unsafe_natives[] = {{"park", "(ZJ)V", unsafe_park}, {0}};
static const Intrinsic unsafe_intrinsics[] = {{"unpark", "(Ljava/lang/Object;)V", unsafe_unpark}, {0}};
BUILTINS(unsafe_parking, "jdk/internal/misc/Unsafe", unsafe_natives, unsafe_intrinsics);
