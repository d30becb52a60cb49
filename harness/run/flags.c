#include "harness/run/flags.h"

#include "harness/support/str.h"
#include "harness/support/units.h"

#include <inttypes.h>
#include <string.h>

#define DEFAULT_HEAP (128 * MIB)
#define UNBOUNDED_HEAP (4 * GIB) /* assumed where the heap is a share of the machine */
#define JVM_OVERHEAD GIB

enum { HEAP_MAPPINGS = 3 }; /* ZGC maps its heap three times, and each counts as resident */

/* What follows the last flag that starts with one of `prefixes`, or NULL. */
static const char *last_value(TextList flags, const char *const *prefixes) {
    const char *value = NULL;
    FOR_EACH (flag, flags)
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (str_starts(*flag, *prefix)) value = *flag + strlen(*prefix);
    return value;
}

static int64_t last_size(TextList flags, const char *const *prefixes, int64_t missing) {
    const char *value = last_value(flags, prefixes);
    int64_t bytes;
    return value && units_parse_size(value, &bytes) ? bytes : missing;
}

static int64_t default_heap(TextList own_flags) {
    if (last_value(own_flags, vendor_heap_flags) || last_value(own_flags, vendor_heap_share_flags)) return CASE_UNSET;
    int64_t initial = last_size(own_flags, vendor_initial_heap_flags, 0);
    return initial > DEFAULT_HEAP ? initial : DEFAULT_HEAP;
}

/* In the largest unit that is exact, as people and wrapper scripts expect to see it. */
static const char *format_size(Pool *pool, int64_t bytes) {
    if (bytes && bytes % MIB == 0) return pool_format(pool, "%" PRId64 "m", bytes / MIB);
    if (bytes && bytes % KIB == 0) return pool_format(pool, "%" PRId64 "k", bytes / KIB);
    return pool_format(pool, "%" PRId64, bytes);
}

static void add_limits(Pool *pool, TextList *command, const Job *job) {
    TextList own_flags = {0};
    str_add_all(pool, &own_flags, job->vm->command);
    str_add_all(pool, &own_flags, job->c->flags);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        int64_t bytes = job->c->limits[limit];
        const char *flag = job->vm->vendor->limits[limit];
        if (limit == LIMIT_HEAP && bytes == CASE_UNSET) bytes = default_heap(own_flags);
        if (bytes != CASE_UNSET && flag && vm_has_region(job->vm, vocabulary_limit_keys[limit]))
            STR_ADDF(pool, command, "%s%s", flag, format_size(pool, bytes));
    }
}

static bool fills_heap(const Case *c) {
    FOR_EACH (fault, c->faults)
        if (fault->exhausts && str_index(fault->target, WORDS("heap", "intern")) >= 0) return true;
    return false;
}

static bool is_turned_on(Pool *pool, const char *off, TextList flags) {
    return str_starts(off, "-XX:-") && str_listed(flags, pool_format(pool, "-XX:+%s", off + strlen("-XX:-")));
}

static void add_steadying(Pool *pool, TextList *command, const Job *job) {
    for (const SteadyingFlag *row = job->vm->vendor->steadying; row->flag; row++) {
        bool applies = job->vm->probe.java >= row->first_java && (!row->for_heap_faults || fills_heap(job->c));
        if (applies && !is_turned_on(pool, row->flag, job->vm->command)) str_add(pool, command, row->flag);
    }
}

TextList flags_boot_command(Pool *pool, const Job *job, int64_t seed) {
    TextList command = {0};
    str_add_all(pool, &command, job->vm->command);
    add_steadying(pool, &command, job);
    if (job->vm->vendor->seed_flag) STR_ADDF(pool, &command, "%s%" PRId64, job->vm->vendor->seed_flag, seed);
    if (job->collector) vm_add_collector_flags(pool, &command, job->collector);
    add_limits(pool, &command, job);
    str_add_all(pool, &command, job->c->flags);
    return command;
}

int64_t flags_memory_cap(TextList command) {
    int64_t heap = last_size(command, vendor_heap_flags, UNBOUNDED_HEAP);
    int64_t classes = last_size(command, vendor_class_memory_flags, 0);
    return JVM_OVERHEAD + HEAP_MAPPINGS * heap + classes + last_size(command, vendor_direct_memory_flags, heap);
}
