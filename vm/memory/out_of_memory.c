#include "vm/memory/out_of_memory.h"

#include "vm/core/flags.h"
#include "vm/memory/gate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_STATUS_OUT_OF_MEMORY = 3 };

static char *with_process_id(const char *command) {
    const char *mark = strchr(command, '%');
    if (!mark || !mark[1]) return checked_strdup(command);
    AUTO_FREE char *rest = with_process_id(mark + 2);
    if (mark[1] == 'p') return checked_format("%.*s%d%s", (int)(mark - command), command, getpid(), rest);
    return checked_format("%.*s%s", (int)(mark - command) + (mark[1] == '%' ? 1 : 2), command, rest);
}

/* The flag's value is a list of shell commands, as on HotSpot. */
static void run_commands(const char *message) {
    printf("#\n# java.lang.OutOfMemoryError: %s\n# -XX:OnOutOfMemoryError=\"%s\"\n", message,
           FLAG_TEXT(OnOutOfMemoryError));
    AUTO_FREE char *commands = with_process_id(FLAG_TEXT(OnOutOfMemoryError));
    for (char *rest = commands, *command; (command = strsep(&rest, ";\n"));) {
        command += strspn(command, " ");
        if (!*command) continue;
        printf("#   Executing /bin/sh -c \"%s\"...\n", command);
        fflush(stdout);
        if (system(command) < 0) printf("os::fork_and_exec failed: %m\n");
    }
}

static void run_hooks(Thread *t, const char *message) {
    static bool done;
    if (done) return;
    done = true;
    if (listeners.first_out_of_memory) listeners.first_out_of_memory(t, message);
    if (FLAG_TEXT(OnOutOfMemoryError) && FLAG_TEXT(OnOutOfMemoryError)[0]) run_commands(message);
    if (!FLAG(CrashOnOutOfMemoryError) && !FLAG(ExitOnOutOfMemoryError)) return;
    printf("%s due to java.lang.OutOfMemoryError: %s\n", FLAG(CrashOnOutOfMemoryError) ? "Aborting" : "Terminating",
           message);
    fflush(stdout);
    if (FLAG(CrashOnOutOfMemoryError)) abort();
    quick_exit(EXIT_STATUS_OUT_OF_MEMORY);
}

static void announce(Thread *t, jint event_flags, const char *message) {
    BOOKKEEPING(t);
    run_hooks(t, message);
    if (listeners.resource_exhausted)
        listeners.resource_exhausted(t, JVMTI_RESOURCE_EXHAUSTED_OOM_ERROR | event_flags, message);
}

static void announce_and_throw(Thread *t, jint event_flags, const char *message) {
    announce(t, event_flags, message);
    upcalls.throw_preallocated(t, message);
}

void out_of_memory_refuse(Thread *t, Region region, size_t bytes, bool injected, const char *message) {
    gate_refuse(t, region, bytes, injected);
    announce_and_throw(t, region == SPILLWAY_REGION_HEAP ? JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP : 0, message);
}

void out_of_memory_throw(Thread *t, const char *message) {
    if (listeners.ran_out) listeners.ran_out(t, REGION_NONE, 0, false);
    announce_and_throw(t, 0, message);
}
