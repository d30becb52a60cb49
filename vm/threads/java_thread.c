#include "vm/threads/java_thread.h"

#include "vm/core/exception.h"
#include "vm/core/options.h"
#include "vm/memory/gate.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/specifics.h"
#include "vm/threads/thread_status.h"

#include <stdio.h>

enum { NORMAL_PRIORITY = 5, SERVICE_PRIORITY = 9 };

ThreadCounts java_thread_counts;
static Object **main_group;

char *java_thread_name(const Thread *t) {
    const Object *name = t->object ? object_get_ref(t->object, known.thread_name) : NULL;
    return name ? string_to_text(name) : checked_strdup("");
}

static void join_living(Thread *t, Object *thread) {
    t->object = thread;
    t->daemon = FIELD(uint8_t, thread, known.thread_daemon);
    FIELD(Thread *, thread, known.thread_eetop) = t;
    thread_status_set(t, STATUS_RUNNABLE);
    java_thread_counts.started++;
    java_thread_counts.live++;
    java_thread_counts.daemons += t->daemon;
    java_thread_counts.peak = MAX(java_thread_counts.peak, java_thread_counts.live);
}

static void leave_living(Thread *t) {
    thread_status_set(t, STATUS_TERMINATED);
    FIELD(Thread *, t->object, known.thread_eetop) = NULL;
    t->object = NULL;
    java_thread_counts.live--;
    java_thread_counts.daemons -= t->daemon;
    if (java_thread_counts.live - java_thread_counts.daemons <= 1) scheduler_wake_all(&java_thread_counts);
}

void java_thread_await_others(Thread *t) {
    int64_t itself = t->object && !t->daemon;
    while (java_thread_counts.live - java_thread_counts.daemons > itself) scheduler_wait_for(t, &java_thread_counts);
}

void java_thread_bind(Thread *t, Object *thread) {
    FIELD(int32_t, thread, known.thread_priority) = NORMAL_PRIORITY;
    join_living(t, thread);
}

/* The first thread forgets its group when it ends, so the group is noted before that. */
static Object *find_main_group(void) {
    if (!main_group) main_group = roots_add(&strong_roots, object_get_ref(threads->object, known.thread_group));
    return *main_group;
}

Object *java_thread_system_group(void) {
    return object_get_ref(find_main_group(), class_declared_field(known.ThreadGroup, SYMBOL("parent"), NULL)->offset);
}

static bool construct(Thread *t, Handle thread, Handle group, const char *name) {
    const Symbol *descriptor = name ? SYMBOL("(Ljava/lang/ThreadGroup;Ljava/lang/String;)V")
                                    : SYMBOL("(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V");
    Object *text = NULL;
    if (name && !(text = string_from_text(t, name))) return false;
    return java_call(t, class_declared_method(known.Thread, SYMBOL("<init>"), descriptor),
                     ARGUMENTS(HANDLE_VALUE(thread), HANDLE_VALUE(group), REF_VALUE(text)), NULL);
}

static bool add_to_group(Thread *t, Handle group, Handle thread) {
    Method *add = class_declared_method(known.ThreadGroup, SYMBOL("add"), SYMBOL("(Ljava/lang/Thread;)V"));
    return java_call(t, add, ARGUMENTS(HANDLE_VALUE(group), HANDLE_VALUE(thread)), NULL);
}

static bool create_own_object(Thread *t, const char *name, Handle group, bool daemon) {
    HANDLE_SCOPE(t);
    BOOKKEEPING(t);
    if (!group) group = handle_new(t, find_main_group());
    Handle thread = handle_new(t, object_new(t, known.Thread));
    if (!thread) return false;
    FIELD(uint8_t, handle_get(thread), known.thread_daemon) = daemon;
    java_thread_bind(t, handle_get(thread));
    bool is_constructed = construct(t, thread, group, name);
    FIELD(uint8_t, handle_get(thread), known.thread_daemon) = daemon; /* the constructor resets it */
    if (is_constructed && add_to_group(t, group, thread)) return true;
    leave_living(t);
    return false;
}

bool java_thread_attach(Thread *t, const char *name, Handle group, bool daemon) {
    if (!create_own_object(t, name, group, daemon)) return false;
    if (listeners.thread_started) listeners.thread_started(t);
    return true;
}

static void dispatch_uncaught(Thread *t) {
    Object *uncaught = exception_take(t);
    if (java_call(t, known.thread_dispatch_uncaught, ARGUMENTS(REF_VALUE(t->object), REF_VALUE(uncaught)), NULL))
        return;
    AUTO_FREE char *class_name = class_external_name(object_class(exception_take(t)));
    AUTO_FREE char *name = java_thread_name(t);
    fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n", class_name, name);
}

void java_thread_detach(Thread *t) {
    HANDLE_SCOPE(t);
    find_main_group();
    if (t->exception) dispatch_uncaught(t);
    if (!java_call(t, known.thread_exit, ARGUMENTS(REF_VALUE(t->object)), NULL)) exception_take(t);
    if (listeners.thread_ending) listeners.thread_ending(t);
    exception_take(t);
    monitor_exit_all(t);
    Handle thread = handle_new(t, t->object);
    monitor_enter(t, t->object, NULL);
    leave_living(t);
    UNCHECKED(monitor_notify(t, handle_get(thread), true));
    monitor_exit(t, handle_get(thread));
    t->async_exception = NULL;
}

static void call_run(Thread *t, void *unused) {
    Method *run = low_to(object_class(t->object)->vtable[known.thread_run->vtable_index]);
    UNCHECKED(java_call(t, run, ARGUMENTS(REF_VALUE(t->object)), NULL));
}

static void live(Thread *t, void *owned_start) {
    ThreadStart start = *(ThreadStart *)owned_start;
    free(owned_start);
    if (listeners.thread_started) listeners.thread_started(t);
    if (!t->exception && scheduler_deliver_async(t)) (start.body ? start.body : call_run)(t, start.argument);
    java_thread_detach(t);
    specifics_destroy(t);
}

static bool refuse_thread(Thread *t, size_t stack_bytes, bool injected) {
    static const char message[] =
        "unable to create native thread: possibly out of memory or process/resource limits reached";
    gate_refuse(t, SPILLWAY_REGION_NATIVE, stack_bytes, injected);
    if (listeners.resource_exhausted)
        listeners.resource_exhausted(t, JVMTI_RESOURCE_EXHAUSTED_OOM_ERROR | JVMTI_RESOURCE_EXHAUSTED_THREADS, message);
    BOOKKEEPING(t);
    return exception_throw(t, EXC_OutOfMemoryError, "%s", message);
}

bool java_thread_start(Thread *t, Handle thread, ThreadStart start) {
    size_t stack_bytes = start.stack_bytes ? start.stack_bytes : options.stack_bytes;
    if (!gate_admits(t, SPILLWAY_REGION_NATIVE, stack_bytes)) return refuse_thread(t, stack_bytes, true);
    ThreadStart *owned_start = checked_calloc(1, sizeof start);
    *owned_start = start;
    Thread *started = scheduler_spawn(stack_bytes, start.is_tool, live, owned_start);
    if (!started) {
        free(owned_start);
        return refuse_thread(t, stack_bytes, false);
    }
    join_living(started, handle_get(thread));
    return true;
}

bool java_thread_start_service(Thread *t, const char *name, ThreadStart start) {
    HANDLE_SCOPE(t);
    BOOKKEEPING(t);
    Handle group = handle_new(t, java_thread_system_group());
    Handle thread = handle_new(t, object_new(t, known.Thread));
    if (!thread || !construct(t, thread, group, name)) return false;
    FIELD(uint8_t, handle_get(thread), known.thread_daemon) = true;
    FIELD(int32_t, handle_get(thread), known.thread_priority) = SERVICE_PRIORITY;
    return add_to_group(t, group, thread) && java_thread_start(t, thread, start);
}

void java_thread_interrupt(Thread *target) {
    FIELD(uint8_t, target->object, known.thread_interrupted) = true;
    target->coroutine->permit = true;
    scheduler_wake(target);
}

void java_thread_stop(Thread *target, Object *throwable) {
    target->async_exception = throwable;
    scheduler_end_turn(target);
    if (target != current_thread) java_thread_interrupt(target);
}

void java_thread_suspend(Thread *target) {
    scheduler_set_suspended(target, true);
    if (target->blocker) monitor_offer(target->blocker);
    if (target == current_thread) scheduler_yield(target);
}

void java_thread_resume(Thread *target) { scheduler_set_suspended(target, false); }

bool java_thread_sleep(Thread *t, int64_t millis) {
    if (millis < 0) return exception_throw(t, EXC_IllegalArgumentException, "timeout value is negative");
    int64_t deadline = scheduler_deadline(t, clock_nanos_of_millis(millis));
    StatusChange change = thread_status_begin(t, STATUS_SLEEPING);
    if (!millis) scheduler_yield(t);
    while (!thread_status_wait_is_over(t, deadline)) scheduler_block(t, deadline);
    thread_status_end(t, change);
    bool interrupted = thread_status_take_interrupt(t);
    if (!scheduler_deliver_async(t)) return false;
    return !interrupted || exception_throw(t, EXC_InterruptedException, "sleep interrupted");
}

void java_thread_park(Thread *t, int64_t deadline) {
    StatusChange change = thread_status_begin(t, deadline == CLOCK_NEVER ? STATUS_PARKED : STATUS_PARKED_TIMED);
    if (!t->coroutine->permit && !thread_status_is_interrupted(t)) scheduler_block(t, deadline);
    t->coroutine->permit = false;
    thread_status_end(t, change);
}

void java_thread_unpark(Thread *target) {
    target->coroutine->permit = true;
    if (thread_status(target) & JVMTI_THREAD_STATE_PARKED) scheduler_wake(target);
}
