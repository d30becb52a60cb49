#include "vm/openjdk/process/signals.h"

#include "vm/core/exception.h"
#include "vm/core/flags.h"
#include "vm/core/hooks.h"
#include "vm/jni/foreign_threads.h"
#include "vm/loader/boot_lookup.h"
#include "vm/openjdk/process/crash.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* jdk.internal.misc.Signal's names for a handler in Java and for a refusal. 0 and 1 are SIG_DFL and SIG_IGN. */
#define JAVA_HANDLER ((sighandler_t)2)
#define REFUSED ((sighandler_t)-1)

static atomic_uint pending[NSIG];
static void (*quit_action)(Thread *t);

void signals_on_quit(void (*action)(Thread *t)) { quit_action = action; }

static void note_signal(int number) {
    atomic_fetch_add(&pending[number], 1);
    poller_ring_doorbell(); /* NOLINT(bugprone-signal-handler): it is an atomic store and a write */
}

/* Unlike SIG_IGN, this is not inherited by subprocesses. */
static void discard_signal(int number) {}

static void dispatch(Thread *t, int number) {
    if (FLAG(ReduceSignalUsage)) return; /* HotSpot then has no thread to run handlers on */
    if (number == SIGQUIT) {
        if (quit_action) quit_action(t);
        return;
    }
    Class *signal_class = BOOT_CLASS(t, "jdk/internal/misc/Signal");
    if (signal_class && java_call(t, BOOT_METHOD(signal_class, "dispatch", "(I)V"), ARGUMENTS(INT_VALUE(number)), NULL))
        return;
    AUTO_FREE char *class_name = class_external_name(object_class(exception_take(t)));
    const char *name = sigabbrev_np(number);
    fprintf(stderr,
            "Spillway VM warning: Exception %s occurred dispatching signal SIG%s to handler"
            "- the VM may need to be forcibly terminated\n",
            class_name, name ? name : "");
}

static int first_pending(void) {
    for (int number = 1; number < NSIG; number++)
        if (atomic_load(&pending[number])) return number;
    return 0;
}

bool signals_are_pending(void) { return first_pending(); }

static int take_pending(void) {
    int number = first_pending();
    if (number) atomic_fetch_sub(&pending[number], 1);
    return number;
}

static void dispatch_for_ever(Thread *t, void *unused) {
    for (;;) {
        foreign_threads_admit();
        int number = take_pending();
        if (number)
            dispatch(t, number);
        else
            poller_block_on_doorbell(t, CLOCK_NEVER);
    }
}

bool signals_start(Thread *t) {
    crash_watch();
    signal(SIGPIPE, discard_signal);
    signal(SIGXFSZ, discard_signal);
    if (!FLAG(ReduceSignalUsage)) signal(SIGQUIT, note_signal);
    return java_thread_start_service(t, "Signal Dispatcher", (ThreadStart){.body = dispatch_for_ever, .is_tool = true});
}

static bool asks_for_shutdown(int number) { return number == SIGHUP || number == SIGINT || number == SIGTERM; }

/* A process started by nohup, or in the background, must stay deaf to these. */
static bool is_ignored_shutdown_signal(int number) {
    struct sigaction action;
    return asks_for_shutdown(number) && sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

EXPORT sighandler_t JVM_RegisterSignal(jint number, sighandler_t handler) {
    if (number == SIGFPE || number == SIGILL || number == SIGSEGV || number == SIGQUIT) return REFUSED;
    if (FLAG(ReduceSignalUsage) && asks_for_shutdown(number)) return REFUSED;
    if (is_ignored_shutdown_signal(number)) return SIG_IGN;
    sighandler_t old = signal(number, handler == JAVA_HANDLER ? note_signal : handler);
    return old == note_signal ? JAVA_HANDLER : old;
}

EXPORT jboolean JVM_RaiseSignal(jint number) { return !is_ignored_shutdown_signal(number) && raise(number) == 0; }

EXPORT jint JVM_FindSignal(const char *name) {
    if (strcmp(name, "IO") == 0) return SIGIO; /* glibc calls it POLL */
    for (int number = 1; number < NSIG; number++)
        if (sigabbrev_np(number) && strcmp(sigabbrev_np(number), name) == 0) return number;
    return -1;
}
