#include "vm/tools/live/perf_data.h"

#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/memory/pools.h"
#include "vm/memory/spaces.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/scheduler.h"
#include "vm/tools/live/temporary.h"

#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_BYTES = 32 * KIB,
    MAX_TEXT_BYTES = KIB,
    SAMPLE_NANOS = 50 * NANOS_PER_MILLI,
    SAMPLER_STACK_BYTES = 64 * KIB
};
typedef enum { UNITS_NONE = 1, UNITS_BYTES, UNITS_TICKS, UNITS_EVENTS, UNITS_TEXT, UNITS_HERTZ } Units;
enum { SUPPORTED = 1, CONSTANT = 1, VARIABLE = 3 };

typedef struct {
    uint8_t magic[4], is_little_endian, major, minor, is_accessible;
    int32_t used, overflow;
    int64_t modified;
    int32_t first_entry, entry_count;
} Header;

/* Its name and its value follow it. */
typedef struct {
    int32_t length, name_offset, vector_length;
    uint8_t type, flags, units, variability;
    int32_t value_offset;
} Entry;

static Header *header;
static Entry *next_entry; /* every sample gives the same counters in the same order, and the first one lays them out */
static pid_t publisher;

/* `vector_length` is 0 for a number. */
static void *next_value(const char *prefix, const char *name, Units units, int32_t vector_length) {
    Entry *entry = next_entry;
    if (!entry->length) {
        int32_t value_offset =
            ALIGN_UP((int32_t)sizeof(Entry) + sprintf((char *)(entry + 1), "%s%s", prefix, name) + 1, 8);
        *entry = (Entry){value_offset + ALIGN_UP(MAX(vector_length, 1), 8),
                         sizeof(Entry),
                         vector_length,
                         vector_length ? 'B' : 'J',
                         SUPPORTED,
                         units,
                         vector_length ? CONSTANT : VARIABLE,
                         value_offset};
        header->used += entry->length;
        header->entry_count++;
    }
    next_entry = (Entry *)((char *)entry + entry->length);
    return (char *)entry + entry->value_offset;
}

static void number(const char *prefix, const char *name, Units units, int64_t value) {
    *(int64_t *)next_value(prefix, name, units, 0) = value;
}

static void text(const char *name, const char *value) {
    snprintf(next_value("", name, UNITS_TEXT, MAX_TEXT_BYTES), MAX_TEXT_BYTES, "%s", value ? value : "");
}

static void describe_vm(void) {
    AUTO_FREE char *arguments = options_argument_line();
    text("java.rt.vmArgs", arguments);
    text("java.rt.vmFlags", "");
    text("sun.rt.javaCommand", options_property("sun.java.command"));
    text("sun.rt.jvmCapabilities", FLAG(DisableAttachMechanism) ? "00" : "10");
    text("java.property.java.vm.name", options_property("java.vm.name"));
    text("java.property.java.vm.version", options_property("java.vm.version"));
    text("java.property.java.home", options.java_home);
    number("sun.os.hrt.", "frequency", UNITS_HERTZ, NANOS_PER_SECOND);
}

static void sample_pool(const char *prefix, PoolUsage usage) {
    number(prefix, "used", UNITS_BYTES, usage.used);
    number(prefix, "capacity", UNITS_BYTES, usage.committed);
    number(prefix, "maxCapacity", UNITS_BYTES, MAX(usage.max, usage.committed));
}

static PoolUsage survivor_usage(int index) {
    PoolUsage usage = pool_usage(POOL_SURVIVOR);
    usage.used = (int64_t)space_used(&spaces.survivors[index]);
    return usage;
}

static void sample_collector(const char *prefix, CollectorId collector) {
    number(prefix, "invocations", UNITS_EVENTS, collector_records[collector].count);
    number(prefix, "time", UNITS_TICKS, collector_records[collector].total_time);
}

static void sample(void) {
    number("sun.os.hrt.", "ticks", UNITS_TICKS, log_uptime());
    sample_pool("sun.gc.generation.0.space.0.", pool_usage(POOL_EDEN));
    sample_pool("sun.gc.generation.0.space.1.", survivor_usage(0));
    sample_pool("sun.gc.generation.0.space.2.", survivor_usage(1));
    sample_pool("sun.gc.generation.1.space.0.", pool_usage(POOL_OLD));
    sample_pool("sun.gc.metaspace.", pool_usage(POOL_METASPACE));
    if (POOL_CLASS_SPACE < pool_count()) sample_pool("sun.gc.compressedclassspace.", pool_usage(POOL_CLASS_SPACE));
    sample_collector("sun.gc.collector.0.", COLLECTOR_YOUNG);
    sample_collector("sun.gc.collector.1.", COLLECTOR_FULL);
    number("java.threads.", "live", UNITS_NONE, java_thread_counts.live);
    number("java.threads.", "daemon", UNITS_NONE, java_thread_counts.daemons);
}

/* The folder is in a place where anyone may write, so it must prove to be this user's alone. */
static int open_own_folder(const char *path) {
    mkdir(path, 0755);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (folder < 0 ||
        (fstat(folder, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH))))
        return folder;
    close(folder);
    return -1;
}

/* A file that is there already is left from a dead process, unless a VM in another PID namespace has it locked. The
 * mapping keeps the lock. */
static void *map_own_file(int folder, const char *name) {
    int file = openat(folder, name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (file < 0) return NULL;
    bool is_ready =
        flock(file, LOCK_EX | LOCK_NB) == 0 && ftruncate(file, 0) == 0 && posix_fallocate(file, 0, FILE_BYTES) == 0;
    void *mapping = is_ready ? mmap(NULL, FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    return mapping == MAP_FAILED ? NULL : mapping;
}

static bool publish(void) {
    struct passwd entry, *user;
    char strings[4 * KIB];
    if (getpwuid_r(geteuid(), &entry, strings, sizeof strings, &user) != 0 || !user) return false;
    AUTO_FREE char *folder_path = checked_format("/tmp/hsperfdata_%s", user->pw_name);
    int folder = open_own_folder(folder_path);
    if (folder < 0) return false;
    AUTO_FREE char *file_path = checked_format("%s/%d", folder_path, publisher);
    header = map_own_file(folder, strrchr(file_path, '/') + 1);
    close(folder);
    if (!header) return false;
    temporary_remove_at_exit(file_path);
    *header = (Header){{0xCA, 0xFE, 0xC0, 0xC0}, 1, 2, 0, .used = sizeof(Header), .first_entry = sizeof(Header)};
    next_entry = (Entry *)(header + 1);
    describe_vm();
    return true;
}

/* False in a forked child, which must publish nothing. */
static bool await_next_sample(Thread *t) {
    scheduler_block(t, scheduler_deadline(t, SAMPLE_NANOS));
    return getpid() == publisher;
}

static void keep_fresh(Thread *t, void *unused) {
    if (!await_next_sample(t) || !publish()) return;
    Entry *first_sampled = next_entry;
    do {
        next_entry = first_sampled;
        sample();
        header->is_accessible = true;
    } while (await_next_sample(t));
}

void perf_data_start(void) {
    publisher = getpid();
    scheduler_spawn(SAMPLER_STACK_BYTES, true, keep_fresh, NULL);
}
