/* tools.c: connects the diagnostic tools to the rest of the VM. */
#include "vm/core/flags.h"
#include "vm/core/options.h"
#include "vm/jvmti/events.h"
#include "vm/memory/gc_log.h"
#include "vm/openjdk/process/signals.h"
#include "vm/tools/dump/heap_dump.h"
#include "vm/tools/dump/testimony.h"
#include "vm/tools/live/attach.h"
#include "vm/tools/live/commands.h"
#include "vm/tools/live/perf_data.h"
#include "vm/tools/live/thread_dump.h"
#include "vm/tools/map/map_recorder.h"
#include "vm/tools/trace/trace.h"

/* A tool from outside would change a seeded run. */
static bool may_attach(void) { return !options.deterministic && !FLAG(DisableAttachMechanism); }

static void on_quit(Thread *t) {
    if (may_attach() && attach_start_if_asked()) return;
    thread_dump_print(stdout, false);
    puts("Heap");
    gc_log_describe_heap(stdout);
    putchar('\n');
    fflush(stdout);
    events_post_data_dump(t);
}

/* The map needs the listeners that the other two have. */
static void start_recorders(void) {
    const char *map = FLAG_TEXT(SpillwayMapFile), *traced = FLAG_TEXT(SpillwayTraceBytecodes);
    bool testifies = FLAG(SpillwayRecordSites) || FLAG_TEXT(SpillwayDumpRefusals);
    if (testifies) testimony_start(FLAG_TEXT(SpillwayDumpRefusals));
    if (traced) trace_start(traced);
    if (map && (testifies || traced))
        fputs("Spillway VM warning: no memory map is recorded beside a trace or allocation sites\n", stderr);
    else if (map)
        map_recorder_start(map, FLAG(SpillwayMapBytecodes));
}

static void prepare(void) {
    upcalls.dump_heap = heap_dump_quietly;
    upcalls.command_help = commands_help;
    upcalls.run_command = commands_run;
    listeners.first_out_of_memory = heap_dump_on_out_of_memory;
    start_recorders();
}

static void start(void) {
    signals_on_quit(on_quit);
    if (!options.deterministic && FLAG(UsePerfData)) perf_data_start();
}

/* No layer is above this one to connect it. */
__attribute__((constructor)) static void connect_tools(void) { tool_hooks = (ToolHooks){prepare, start}; }
