#include "vm/openjdk/shutdown.h"

#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/jvmti/agents.h"
#include "vm/loader/boot_lookup.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/scheduler.h"

typedef void (*ExitFunction)(void);

static VEC(ExitFunction) exit_functions;
static Thread *ender;

void shutdown_at_exit(void (*function)(void)) { VEC_PUSH(exit_functions, function); }

/* Agents may let other threads run. One of those that also tries to end the VM waits for the first to do it. */
static void end_vm(Thread *t) {
    while (ender && ender != t) scheduler_wait_for(t, &ender);
    if (ender) return;
    ender = t;
    if (t->object && listeners.thread_ending) listeners.thread_ending(t);
    agents_vm_death(t);
    scheduler_release_os_thread();
    while (exit_functions.count) VEC_POP(exit_functions)();
}

static bool run_hooks(Thread *t) {
    Class *shutdown = BOOT_CLASS(t, "java/lang/Shutdown");
    return shutdown && java_call(t, BOOT_METHOD(shutdown, "shutdown", "()V"), NULL, NULL);
}

void shutdown_destroy_vm(Thread *t) {
    exception_take(t);
    if (!t->object && !java_thread_attach(t, "DestroyJavaVM", NULL, false)) exception_take(t);
    java_thread_await_others(t);
    /* With a full heap there may be no thread to run the hooks on, as on HotSpot. */
    if (t->object && !run_hooks(t)) exception_take(t);
    end_vm(t);
}

/* HotSpot writes its flight recording and class archive here. This VM has neither. */
EXPORT void JVM_BeforeHalt(void) {}

EXPORT void JVM_Halt(jint status) {
    end_vm(current_thread);
    exit(status);
}
