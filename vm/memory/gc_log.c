#include "vm/memory/gc_log.h"

#include "vm/base/text_stream.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/memory/geometry.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/spaces.h"

#include <string.h>
#include <sys/resource.h>

#define GC_LINE(level, tags, format, ...) log_line(level, tags, "GC(%u) " format, collection_number, __VA_ARGS__)

static unsigned collection_number;
static struct rusage cpu_at_start;

static const char *kind_of(CollectorId collector) { return collector == COLLECTOR_YOUNG ? "Young" : "Full"; }
static double milliseconds(int64_t nanoseconds) { return (double)nanoseconds / 1e6; }

void gc_log_start_up(void) {
    log_line(LOG_INFO, "gc", "Using Serial");
    if (!log_is_on(LOG_INFO, "gc,init")) return;
    log_line(LOG_INFO, "gc,init", "Version: Spillway " SPILLWAY_VERSION " (release)");
    log_line(LOG_INFO, "gc,init", "Memory: %zuM", geometry_physical_memory() / MIB);
    log_line(LOG_INFO, "gc,init", "Compressed Oops: Enabled (Zero based)");
    log_line(LOG_INFO, "gc,init", "Heap Min Capacity: %zuM", FLAG(MinHeapSize) / MIB);
    log_line(LOG_INFO, "gc,init", "Heap Initial Capacity: %zuM", FLAG(InitialHeapSize) / MIB);
    log_line(LOG_INFO, "gc,init", "Heap Max Capacity: %zuM", FLAG(MaxHeapSize) / MIB);
    log_line(LOG_INFO, "gc,init", "Pre-touch: %s", FLAG(AlwaysPreTouch) ? "Enabled" : "Disabled");
}

void gc_log_begin(CollectorId collector) {
    if (log_is_on(LOG_INFO, "gc"))
        GC_LINE(LOG_INFO, "gc,start", "Pause %s (%s)", kind_of(collector), collector_records[collector].cause);
    if (log_is_on(LOG_INFO, "gc,cpu")) getrusage(RUSAGE_SELF, &cpu_at_start);
}

void gc_log_phase(const char *name) {
    static const char *current;
    static int64_t started;
    if (!log_is_on(LOG_INFO, "gc,phases")) return;
    if (current) GC_LINE(LOG_INFO, "gc,phases", "%s %.3fms", current, milliseconds(log_uptime() - started));
    if (name) GC_LINE(LOG_INFO, "gc,phases,start", "%s", name);
    current = name;
    started = log_uptime();
}

void gc_log_ages(const YoungOutcome *outcome, size_t target_bytes, uint32_t threshold) {
    if (!log_is_on(LOG_DEBUG, "gc,age")) return;
    size_t most = FLAG(MaxTenuringThreshold), total = 0;
    GC_LINE(LOG_DEBUG, "gc,age", "Desired survivor size %zu bytes, new threshold %u (max threshold %zu)", target_bytes,
            threshold, most);
    GC_LINE(LOG_TRACE, "gc,age", "Age table with threshold %u (max threshold %zu)", threshold, most);
    for (int age = 1; age < AGE_COUNT; age++) {
        size_t bytes = outcome->bytes_by_age[age];
        if (bytes) GC_LINE(LOG_TRACE, "gc,age", "- age %3d: %10zu bytes, %10zu total", age, bytes, total += bytes);
    }
}

/* The pool `first`, plus `sign` times the pool `second`. */
static char *describe_change(const CollectorRecord *record, PoolId first, int sign, PoolId second) {
    const PoolUsage *before = record->before, *after = record->after;
    return checked_format("%ldK(%ldK)->%ldK(%ldK)", (before[first].used + sign * before[second].used) / 1024,
                          (before[first].committed + sign * before[second].committed) / 1024,
                          (after[first].used + sign * after[second].used) / 1024,
                          (after[first].committed + sign * after[second].committed) / 1024);
}

static void log_generations(const CollectorRecord *record) {
    AUTO_FREE char *young = describe_change(record, POOL_EDEN, 1, POOL_SURVIVOR);
    AUTO_FREE char *eden = describe_change(record, POOL_EDEN, 0, 0);
    AUTO_FREE char *from = describe_change(record, POOL_SURVIVOR, 0, 0);
    AUTO_FREE char *old = describe_change(record, POOL_OLD, 0, 0);
    GC_LINE(LOG_INFO, "gc,heap", "DefNew: %s Eden: %s From: %s", young, eden, from);
    GC_LINE(LOG_INFO, "gc,heap", "Tenured: %s", old);
}

static void log_metaspace(const CollectorRecord *record) {
    AUTO_FREE char *all = describe_change(record, POOL_METASPACE, 0, 0);
    AUTO_FREE char *other = describe_change(record, POOL_METASPACE, -1, POOL_CLASS_SPACE);
    AUTO_FREE char *classes = describe_change(record, POOL_CLASS_SPACE, 0, 0);
    if (metaspace_is_permgen())
        GC_LINE(LOG_INFO, "gc,metaspace", "Perm: %s", all);
    else
        GC_LINE(LOG_INFO, "gc,metaspace", "Metaspace: %s NonClass: %s Class: %s", all, other, classes);
}

static double seconds_between(struct timeval start, struct timeval end) {
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_usec - start.tv_usec) / 1e6;
}

static void log_cpu(int64_t pause) {
    struct rusage cpu;
    getrusage(RUSAGE_SELF, &cpu);
    GC_LINE(LOG_INFO, "gc,cpu", "User=%.2fs Sys=%.2fs Real=%.2fs", seconds_between(cpu_at_start.ru_utime, cpu.ru_utime),
            seconds_between(cpu_at_start.ru_stime, cpu.ru_stime), (double)pause / 1e9);
}

static PoolUsage heap_total(const PoolUsage *pools) {
    PoolUsage total = {0};
    for (PoolId pool = POOL_OLD; pool <= POOL_SURVIVOR; pool++) {
        total.used += pools[pool].used;
        total.committed += pools[pool].committed;
    }
    return total;
}

void gc_log_end(CollectorId collector) {
    const CollectorRecord *record = &collector_records[collector];
    PoolUsage before = heap_total(record->before), after = heap_total(record->after);
    int64_t pause = record->end_time - record->start_time;
    if (log_is_on(LOG_INFO, "gc,heap")) log_generations(record);
    if (log_is_on(LOG_INFO, "gc,metaspace")) log_metaspace(record);
    GC_LINE(LOG_INFO, "gc", "Pause %s (%s) %ldM->%ldM(%ldM) %.3fms", kind_of(collector), record->cause,
            before.used >> 20, after.used >> 20, after.committed >> 20, milliseconds(pause));
    if (log_is_on(LOG_INFO, "gc,cpu")) log_cpu(pause);
    collection_number++;
}

#define HEAP_LINE(...) (fprintf(out, __VA_ARGS__), fputc('\n', out))
#define ADDRESSES "[0x%016lx, 0x%016lx, 0x%016lx)"

static void describe_space(FILE *out, const char *name, const Space *space) {
    HEAP_LINE("  %s space %zuK, %3zu%% used " ADDRESSES, name, space_capacity(space) / KIB,
              space_used(space) * 100 / space_capacity(space), (uintptr_t)space->bottom, (uintptr_t)space->top,
              (uintptr_t)space->end);
}

static void describe_metadata(FILE *out, const char *name, PoolUsage usage) {
    HEAP_LINE("%-16s used %ldK, committed %ldK, reserved %ldK", name, usage.used / 1024, usage.committed / 1024,
              MAX(usage.max, usage.committed) / 1024);
}

void gc_log_describe_heap(FILE *out) {
    spaces_close_window();
    HEAP_LINE(" def new generation   total %zuK, used %zuK " ADDRESSES,
              (space_capacity(&spaces.eden) + space_capacity(spaces.from)) / KIB,
              (space_used(&spaces.eden) + space_used(spaces.from)) / KIB, (uintptr_t)spaces.young_start,
              (uintptr_t)spaces.survivors[1].end, (uintptr_t)spaces.limit);
    describe_space(out, "eden", &spaces.eden);
    describe_space(out, "from", spaces.from);
    describe_space(out, "to  ", spaces.to);
    HEAP_LINE(" tenured generation   total %zuK, used %zuK " ADDRESSES, space_capacity(&spaces.old) / KIB,
              space_used(&spaces.old) / KIB, (uintptr_t)spaces.old.bottom, (uintptr_t)spaces.old.end,
              (uintptr_t)spaces.young_start);
    describe_space(out, " the", &spaces.old);
    describe_metadata(out, metaspace_is_permgen() ? " Perm Gen" : " Metaspace", metaspace_usage());
    if (!metaspace_is_permgen()) describe_metadata(out, "  class space", metaspace_class_usage());
}

void gc_log_exit(void) {
    if (!log_is_on(LOG_INFO, "gc,heap,exit")) return;
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fputs("Heap\n", out);
    gc_log_describe_heap(out);
    AUTO_FREE char *text = text_stream_close(&stream);
    for (char *rest = text; *rest;) log_line(LOG_INFO, "gc,heap,exit", "%s", strsep(&rest, "\n"));
}
