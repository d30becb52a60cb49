/* thread_natives.c: the natives of java.lang.Thread, apart from its stack dumps. */
#include "vm/core/exception.h"
#include "vm/loader/boot_lookup.h"
#include "vm/openjdk/builtins.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"

EXPORT void JVM_StartThread(Thread *t, Handle thread) {
    if (java_thread_of(handle_get(thread))) {
        exception_throw_plain(t, EXC_IllegalThreadStateException);
        return;
    }
    int64_t stack_bytes = FIELD(int64_t, handle_get(thread), BOOT_FIELD(known.Thread, "stackSize"));
    UNCHECKED(java_thread_start(t, thread, (ThreadStart){.stack_bytes = MAX(stack_bytes, 0)}));
}

EXPORT void JVM_StopThread(Thread *t, Handle thread, Handle throwable) {
    Thread *target = java_thread_of(handle_get(thread));
    if (!throwable)
        exception_throw_plain(t, EXC_NullPointerException);
    else if (target == t)
        exception_set(t, handle_get(throwable));
    else if (target)
        java_thread_stop(target, handle_get(throwable));
}

static void if_alive(Handle thread, void (*action)(Thread *)) {
    Thread *target = java_thread_of(handle_get(thread));
    if (target) action(target);
}

EXPORT void JVM_SuspendThread(Thread *t, Handle thread) { if_alive(thread, java_thread_suspend); }
EXPORT void JVM_ResumeThread(Thread *t, Handle thread) { if_alive(thread, java_thread_resume); }
EXPORT void JVM_Interrupt(Thread *t, Handle thread) { if_alive(thread, java_thread_interrupt); }

/* As on Linux, a priority is only a field. */
EXPORT void JVM_SetThreadPriority(Thread *t, Handle thread, jint priority) {
    FIELD(int32_t, handle_get(thread), known.thread_priority) = priority;
}

/* A Java thread has no OS thread of its own to name. */
EXPORT void JVM_SetNativeThreadName(Thread *t, Handle thread, Handle name) {}

EXPORT void JVM_Yield(Thread *t, Handle klass) { scheduler_yield(t); }
EXPORT void JVM_Sleep(Thread *t, Handle klass, jlong millis) { UNCHECKED(java_thread_sleep(t, millis)); }
EXPORT Handle JVM_CurrentThread(Thread *t, Handle klass) { return handle_new(t, t->object); }

EXPORT jboolean JVM_HoldsLock(Thread *t, Handle klass, Handle object) {
    return object ? monitor_is_held(t, handle_get(object)) : exception_throw_plain(t, EXC_NullPointerException);
}

static bool quick_current_thread(const Value *arguments, Value *result) {
    result->l = current_thread->object;
    return true;
}

/* What a spinning thread waits for cannot happen until it gives up its turn. */
static bool on_spin_wait(const Value *arguments, Value *result) {
    scheduler_end_turn(current_thread);
    return true;
}

static const Intrinsic intrinsics[] = {
    {"currentThread", "()Ljava/lang/Thread;", quick_current_thread}, {"onSpinWait", "()V", on_spin_wait}, {0}};
BUILTINS(thread, "java/lang/Thread", NULL, intrinsics);
