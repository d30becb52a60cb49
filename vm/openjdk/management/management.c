/* management.c: the table that JVM_GetManagement returns, and the counters and switches that it reads by number. */
#include "vm/openjdk/management/management.h"

#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/loader/unload.h"
#include "vm/memory/geometry.h"
#include "vm/memory/heap.h"
#include "vm/threads/clock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_status.h"

#include <unistd.h>

enum { JMM_VERSION = 0x20030000 };

typedef enum {
    CLASSES_LOADED = 1,
    CLASSES_UNLOADED,
    THREADS_STARTED,
    THREADS_LIVE,
    THREADS_PEAK,
    THREADS_DAEMON,
    START_MILLIS,
    COMPILATION_MILLIS,
    COLLECTION_MILLIS,
    COLLECTIONS,
    UPTIME_MILLIS,
    FLAGS_KNOWN = 104,
    VM_THREADS = 109,
    PROCESS_ID = 201,
    PHYSICAL_MEMORY,
    COLLECTION_EXTRAS = 401,
} Counter;

typedef enum { VERBOSE_GC = 21, VERBOSE_CLASS, TIMING_CONTENTION, TIMING_THREADS, COUNTING_ALLOCATION } Switch;

typedef enum {
    RESET_THREAD_PEAK = 801,
    RESET_CONTENTION_COUNTS,
    RESET_CONTENTION_TIMES,
    RESET_CONTENTION,
    RESET_POOL_PEAK,
} Statistic;

static jint version(Thread *t) { return JMM_VERSION; }

static jint optional_support(Thread *t, uint32_t *bits) {
    enum {
        THRESHOLDS = 1,
        COMPILATION_TIME = 2,
        CONTENTION = 4,
        THREAD_TIMES = 8 | 16,
        LOCK_USAGE = 32 | 64,
        ALLOCATION = 128,
        COMMANDS = 256
    };
    *bits = THRESHOLDS | COMPILATION_TIME | CONTENTION | THREAD_TIMES | LOCK_USAGE | ALLOCATION | COMMANDS;
    return 0;
}

static jlong classes_ever_loaded(void) {
    jlong count = unload_class_count;
    FOR_EACH_CLASS (klass) count += klass->file.length > 0;
    return count;
}

static jlong start_millis(void) {
    static jlong millis;
    if (!millis) millis = (clock_wall_nanos() - log_uptime()) / NANOS_PER_MILLI;
    return millis;
}

/* -1 is the interface's word for a counter that the VM does not keep. */
static jlong read_counter(Thread *t, Handle collector, Counter counter) {
    switch (counter) {
    case CLASSES_LOADED: return classes_ever_loaded();
    case CLASSES_UNLOADED: return unload_class_count;
    case THREADS_STARTED: return java_thread_counts.started;
    case THREADS_LIVE: return java_thread_counts.live;
    case THREADS_PEAK: return java_thread_counts.peak;
    case THREADS_DAEMON: return java_thread_counts.daemons;
    case START_MILLIS: return start_millis();
    case COLLECTION_MILLIS: return collector_records[management_collector_id(collector)].total_time / NANOS_PER_MILLI;
    case COLLECTIONS: return collector_records[management_collector_id(collector)].count;
    case COMPILATION_MILLIS: return compiler_total_nanos() / NANOS_PER_MILLI;
    case UPTIME_MILLIS: return log_uptime() / NANOS_PER_MILLI;
    case FLAGS_KNOWN: return FLAG_COUNT;
    case VM_THREADS: return 0;
    case PROCESS_ID: return getpid();
    case PHYSICAL_MEMORY: return (jlong)geometry_physical_memory();
    case COLLECTION_EXTRAS: return 1;
    default: return -1;
    }
}

static jint read_counters(Thread *t, Handle collector, const Counter *counters, jint count, jlong *values) {
    jint kept = 0;
    for (jint i = 0; i < count; i++) kept += (values[i] = read_counter(t, collector, counters[i])) != -1;
    return kept;
}

/* Times and allocation are always kept; the library only asks whether to show them. */
static bool showing_times = true, showing_allocation = true;

static bool *variable_of(Switch which) {
    if (which == TIMING_CONTENTION) return &thread_status_timed;
    return which == TIMING_THREADS ? &showing_times : &showing_allocation;
}

static jboolean read_switch(Thread *t, Switch which) {
    if (which == VERBOSE_GC) return log_is_on(LOG_INFO, "gc");
    return which == VERBOSE_CLASS ? log_is_on(LOG_INFO, "class,load") : *variable_of(which);
}

static jboolean set_switch(Thread *t, Switch which, jboolean on) {
    jboolean before = read_switch(t, which);
    if (which == VERBOSE_GC || which == VERBOSE_CLASS)
        log_set_verbose(which == VERBOSE_GC ? VERBOSE_COLLECTIONS : VERBOSE_CLASSES, on);
    else
        *variable_of(which) = on;
    return before;
}

static jboolean reset_statistic(Thread *t, jvalue subject, Statistic statistic) {
    if (statistic == RESET_THREAD_PEAK)
        java_thread_counts.peak = java_thread_counts.live;
    else if (statistic == RESET_POOL_PEAK)
        pool_reset_peak(management_pool_id(subject.l));
    else if (statistic <= RESET_CONTENTION)
        management_reset_contention(subject.j, statistic != RESET_CONTENTION_TIMES,
                                    statistic != RESET_CONTENTION_COUNTS);
    return statistic <= RESET_POOL_PEAK;
}

/* The VM has no threads of its own. */
static jint internal_thread_times(Thread *t, Handle names, Handle times) { return 0; }
static jlong total_allocation(Thread *t) { return (jlong)heap_allocated_bytes(); }

/* The set of commands never changes, so there is nothing to notify anyone of. */
static void notify_of_commands(Thread *t, jboolean enabled) {}

static void *const table[] = {
    [2] = version,
    optional_support,
    management_describe_threads,
    management_pools,
    management_managers,
    management_pool_usage,
    management_pool_peak,
    management_allocation,
    management_allocations,
    management_total_usage,
    read_counter,
    read_switch,
    set_switch,
    read_counters,
    management_find_monitor_deadlocks,
    management_run_time,
    management_flag_names,
    management_describe_flags,
    internal_thread_times,
    reset_statistic,
    management_set_sensor,
    management_set_threshold,
    management_pool_usage_after_collection,
    management_collection_extras,
    management_last_collection,
    management_run_time, /* these two are also told whether to leave out system time, which is not kept apart */
    management_run_times,
    management_dump_heap,
    management_find_deadlocks,
    management_set_flag,
    total_allocation,
    management_dump_threads,
    management_notify_of_collections,
    management_command_names,
    management_describe_commands,
    management_describe_arguments,
    management_run_command,
    notify_of_commands,
};

EXPORT void *JVM_GetManagement(jint wanted_version) { return wanted_version == JMM_VERSION ? (void *)table : NULL; }
