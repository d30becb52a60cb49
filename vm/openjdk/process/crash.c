#include "vm/openjdk/process/crash.h"

#include "vm/core/region_names.h"
#include "vm/memory/gate.h"
#include "vm/memory/java_string.h"
#include "vm/threads/context.h"
#include "vm/threads/mapped_fault.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/stacks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FRAMES_SHOWN = 24, NAME_CHARACTERS_SHOWN = 80 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* The report takes no lock and no memory from malloc, since either may be what broke. */
static void say(const char *format, ...) PRINTF_LIKE(1);
static void say(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    UNCHECKED(write(STDERR_FILENO, line, MIN((size_t)length, sizeof line - 1)));
}

static void say_method(const Method *method) {
    for (const char *c = method->owner->name->text; *c; c++) say("%c", *c == '/' ? '.' : *c);
    say(".%s", method->name->text);
}

static void say_place(void *address) {
    Dl_info info;
    if (!dladdr(address, &info)) return;
    say("#  in %s+%#tx", info.dli_fname, (char *)address - (char *)info.dli_fbase);
    if (info.dli_sname) say(" (%s)", info.dli_sname);
    say("\n");
}

static void say_java_stack(const Thread *t) {
    const Object *name = t->object ? object_get_ref(t->object, known.thread_name) : NULL;
    say("# Java stack of thread \"");
    for (int32_t i = 0; name && i < MIN(string_length(name), NAME_CHARACTERS_SHOWN); i++)
        say("%c", string_char_at(name, i) < 127 ? string_char_at(name, i) : '?');
    say("\":\n");
    int shown = 0;
    FOR_EACH_FRAME (frame, t) {
        if (shown++ == FRAMES_SHOWN) break;
        const Method *method = frame_method(frame);
        say("#\tat ");
        say_method(method);
        if (method->access & ACC_NATIVE)
            say("(Native Method)\n");
        else
            say("(line %d)\n", method_line_number(method, frame_bci(frame)));
    }
}

static void say_command(void) {
    int descriptor = open("/proc/self/cmdline", O_RDONLY);
    say("# Command: '");
    bool word_ended = false;
    for (char c; read(descriptor, &c, 1) == 1; word_ended = !c) {
        if (word_ended) say("' '");
        if (c == '\'')
            say("'\\''");
        else if (c)
            say("%c", c);
    }
    say("'\n");
}

static void say_regions(const Thread *t) {
    say("# Regions:\n");
    for (Region region = 0; region < SPILLWAY_REGION_COUNT; region++) {
        int64_t used, limit;
        if (!gate_usage(t, region, &used, &limit)) continue;
        say(limit < 0 ? "#\t%s: %ld KiB used\n" : "#\t%s: %ld KiB used of %ld KiB\n", region_name(region), used / 1024,
            limit / 1024);
    }
}

static bool is_in_guard(const Thread *t, const char *address) {
    return address < t->c_stack_low && address >= t->c_stack_low - STACKS_GUARD_BYTES;
}

static void say_cause(const Thread *t, int number, const siginfo_t *info) {
    const Frame *caller = t ? frame_skip_glue(t->frame) : NULL;
    if (number == SIGSEGV && caller && is_in_guard(t, info->si_addr)) {
        say("# Native stack overflow: C code called by ");
        say_method(frame_method(caller));
        say(" used up its %td KiB of C stack\n", (t->c_stack_high - t->c_stack_low) / 1024);
    } else {
        say("# Spillway VM " SPILLWAY_VERSION " crashed with SIG%s", sigabbrev_np(number));
        if (info->si_code > 0) say(" at address %p", info->si_addr);
        say("\n");
    }
}

static void report(int number, siginfo_t *info, void *context) {
    Thread *t = scheduler_owns_os_thread() ? current_thread : NULL;
    if (number == SIGBUS && info->si_code == BUS_ADRERR && t && mapped_fault_absorb(t, info->si_addr)) return;
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) signal(fatal_signals[i], SIG_DFL);
    say("#\n");
    say_cause(t, number, info);
    say_place(context_interrupted_at(context));
    say_command();
    if (t) { /* last, because a broken VM may fault again here */
        say_java_stack(t);
        say_regions(t);
    }
    say("#\n");
    raise(number);
}

void crash_watch(void) {
    static char handler_stack[64 * KIB];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = report, .sa_flags = SA_SIGINFO | SA_ONSTACK}, old;
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) /* an embedder's own handlers stay */
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i], &action, NULL);
}
