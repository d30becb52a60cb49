#include "vm/tools/live/thread_dump.h"

#include "vm/core/options.h"
#include "vm/loader/module.h"
#include "vm/memory/heap.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/thread_status.h"

#include <inttypes.h>
#include <time.h>

#define ADDRESS "0x%016" PRIxPTR

typedef struct {
    const char *activity, *state, *awaiting;
} StatusWords;

static StatusWords words_for(const Thread *t) {
    switch (thread_status(t)) {
    case STATUS_BLOCKED:
        return (StatusWords){"waiting for monitor entry", "BLOCKED (on object monitor)", "waiting to lock"};
    case STATUS_SLEEPING: return (StatusWords){"waiting on condition", "TIMED_WAITING (sleeping)", NULL};
    case STATUS_WAITING: return (StatusWords){"in Object.wait()", "WAITING (on object monitor)", "waiting on"};
    case STATUS_WAITING_TIMED:
        return (StatusWords){"in Object.wait()", "TIMED_WAITING (on object monitor)", "waiting on"};
    case STATUS_PARKED: return (StatusWords){"waiting on condition", "WAITING (parking)", "parking to wait for "};
    case STATUS_PARKED_TIMED:
        return (StatusWords){"waiting on condition", "TIMED_WAITING (parking)", "parking to wait for "};
    default: return (StatusWords){"runnable", "RUNNABLE", NULL};
    }
}

static char *kind_of(const Object *object) {
    AUTO_FREE char *name = class_external_name(object_class(object));
    if (object_class(object) != known.Class) return checked_format("a %s", name);
    AUTO_FREE char *mirrored = class_external_name(mirror_class(object));
    return checked_format("a %s for %s", name, mirrored);
}

static void print_lock(FILE *out, const char *verb, const Object *object) {
    AUTO_FREE char *kind = kind_of(object);
    fprintf(out, "\t- %s%s<" ADDRESS "> (%s)\n", verb, *verb ? " " : "", (uintptr_t)object, kind);
}

static void print_frame(FILE *out, const Frame *frame) {
    const Method *method = frame_method(frame);
    AUTO_FREE char *owner = class_external_name(method->owner);
    fprintf(out, "\tat %s.%s(", owner, method->name->text);
    const Module *module = module_of_class(method->owner);
    if (module->name) fprintf(out, "%s%s%s/", module->name->text, module->version ? "@" : "", module->version ?: "");
    const Symbol *source = class_source_file(method->owner);
    int32_t line = method_line_number(method, frame_bci(frame));
    fputs(method->access & ACC_NATIVE ? "Native Method" : source ? source->text : "Unknown Source", out);
    if (source && line >= 0) fprintf(out, ":%d", line);
    fputs(")\n", out);
}

static void print_stack(FILE *out, const Thread *t) {
    const Object *awaited = words_for(t).awaiting ? deadlock_awaited_object(t) : NULL;
    int32_t depth = 0;
    FOR_EACH_FRAME (frame, t) {
        print_frame(out, frame);
        if (!depth && awaited) print_lock(out, words_for(t).awaiting, awaited);
        for (const LockRecord *lock = t->locks_top; lock != t->locks;)
            if ((--lock)->frame == frame) print_lock(out, "locked", lock->object);
        if (++depth == options.max_trace_depth) break;
    }
}

typedef VEC(const Object *) Synchronizers;

static bool add_if_held(Object *object, void *synchronizers) {
    if (deadlock_synchronizer_owner(object)) VEC_PUSH(*(Synchronizers *)synchronizers, object);
    return true;
}

static void print_synchronizers(FILE *out, const Thread *t, Synchronizers *held) {
    bool holds_any = false;
    fputs("\n   Locked ownable synchronizers:\n", out);
    FOR_EACH (each, *held) {
        if (deadlock_synchronizer_owner(*each) != t->object) continue;
        print_lock(out, "", *each);
        holds_any = true;
    }
    if (!holds_any) fputs("\t- None\n", out);
}

static void print_heading(FILE *out, const Thread *t) {
    AUTO_FREE char *name = java_thread_name(t);
    fprintf(out, "\"%s\" #%" PRId64 " %sprio=%d os_prio=0 cpu=%.2fms tid=" ADDRESS " nid=0x%x %s\n", name,
            java_thread_id(t->object), t->daemon ? "daemon " : "", FIELD(int32_t, t->object, known.thread_priority),
            (double)scheduler_run_nanos(t) / NANOS_PER_MILLI, (uintptr_t)t, t->id, words_for(t).activity);
    fprintf(out, "   java.lang.Thread.State: %s\n", words_for(t).state);
}

static void print_wait(FILE *out, const Thread *t) {
    const Object *awaited = deadlock_awaited_object(t);
    AUTO_FREE char *name = java_thread_name(t);
    AUTO_FREE char *holder = java_thread_name(deadlock_blocking_thread(t, true));
    AUTO_FREE char *kind = kind_of(awaited);
    fprintf(out, "\"%s\":\n", name);
    if (thread_status(t) == STATUS_BLOCKED)
        fprintf(out, "  waiting to lock monitor " ADDRESS " (object " ADDRESS ", %s),\n", (uintptr_t)awaited,
                (uintptr_t)awaited, kind);
    else
        fprintf(out, "  waiting for ownable synchronizer " ADDRESS ", (%s),\n", (uintptr_t)awaited, kind);
    fprintf(out, "  which is held by \"%s\"\n\n", holder);
}

/* Gives the place after the NULL that ends the cycle. */
static Thread **print_cycle(FILE *out, Thread **cycle) {
    fputs("\nFound one Java-level deadlock:\n=============================\n", out);
    for (Thread **t = cycle; *t; t++) print_wait(out, *t);
    fputs("Java stack information for the threads listed above:\n===================================================\n",
          out);
    for (; *cycle; cycle++) {
        AUTO_FREE char *name = java_thread_name(*cycle);
        fprintf(out, "\"%s\":\n", name);
        print_stack(out, *cycle);
    }
    return cycle + 1;
}

static void print_deadlocks(FILE *out) {
    ThreadList cycles = {0};
    deadlock_find(&cycles, true);
    int count = 0;
    for (size_t next = 0; next < cycles.count; count++) next = print_cycle(out, cycles.items + next) - cycles.items;
    if (count) fprintf(out, "\nFound %d deadlock%s.\n\n", count, count == 1 ? "" : "s");
    VEC_FREE(cycles);
}

void thread_dump_print(FILE *out, bool with_synchronizers) {
    char date[32];
    time_t now = clock_wall_nanos() / NANOS_PER_SECOND;
    strftime(date, sizeof date, "%F %T", localtime_r(&now, &(struct tm){0}));
    fprintf(out, "%s\nFull thread dump %s (%s %s):\n\n", date, options_property("java.vm.name"),
            options_property("java.vm.version"), options_property("java.vm.info"));
    Synchronizers held = {0};
    if (with_synchronizers) heap_walk(add_if_held, &held);
    FOR_EACH_THREAD (t) {
        if (!t->object) continue;
        print_heading(out, t);
        print_stack(out, t);
        if (with_synchronizers) print_synchronizers(out, t, &held);
        fputc('\n', out);
    }
    VEC_FREE(held);
    print_deadlocks(out);
}
