#include "vm/memory/pools.h"

#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/memory/geometry.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/spaces.h"

CollectorRecord collector_records[COLLECTOR_COUNT];
size_t pools_code_bytes;
void (*pools_after_collection)(CollectorId collector);
void (*pools_after_growth)(void);

static PoolUsage peaks[POOL_COUNT];

PoolId pool_count(void) { return metaspace_is_permgen() ? POOL_CLASS_SPACE : POOL_COUNT; }

const char *pool_name(PoolId pool) {
    static const char *const names[] = {"CodeCache",  "Metaspace",      "Tenured Gen",
                                        "Eden Space", "Survivor Space", "Compressed Class Space"};
    return pool == POOL_METASPACE && metaspace_is_permgen() ? "Perm Gen" : names[pool];
}

static PoolUsage usage_of(size_t initial, size_t used, size_t committed, size_t max) {
    return (PoolUsage){(int64_t)initial, (int64_t)used, (int64_t)committed, (int64_t)MAX(max, committed)};
}

PoolUsage pool_usage(PoolId pool) {
    switch (pool) {
    case POOL_OLD:
        return usage_of(FLAG(OldSize), space_used(&spaces.old), space_capacity(&spaces.old),
                        FLAG(MaxHeapSize) - FLAG(MaxNewSize));
    case POOL_EDEN:
        return usage_of(geometry_eden_bytes(FLAG(NewSize)), spaces_eden_used(),
                        geometry_eden_bytes(spaces_young_bytes()), geometry_eden_bytes(FLAG(MaxNewSize)));
    case POOL_SURVIVOR:
        return usage_of(geometry_survivor_bytes(FLAG(NewSize)), space_used(spaces.from), space_capacity(spaces.from),
                        geometry_survivor_bytes(FLAG(MaxNewSize)));
    case POOL_CODE: {
        /* A fork finds code translated ahead, and a seeded run must not see that it is one. */
        int64_t bytes = options.deterministic ? 0 : (int64_t)pools_code_bytes;
        return (PoolUsage){0, bytes, bytes, -1};
    }
    case POOL_METASPACE: return metaspace_usage();
    default: return metaspace_class_usage();
    }
}

/* Usage falls only in a collection, so it is enough to look before each and when asked. */
PoolUsage pool_peak_usage(PoolId pool) {
    PoolUsage now = pool_usage(pool), *peak = &peaks[pool];
    return *peak = (PoolUsage){now.initial, MAX(now.used, peak->used), MAX(now.committed, peak->committed), now.max};
}

void pool_reset_peak(PoolId pool) { peaks[pool] = pool_usage(pool); }

static void take_snapshot(PoolUsage *usages) {
    for (PoolId pool = 0; pool < POOL_COUNT; pool++) {
        usages[pool] = pool_usage(pool);
        pool_peak_usage(pool);
    }
}

void pools_begin_collection(CollectorId collector, const char *cause) {
    CollectorRecord *record = &collector_records[collector];
    record->number = collector_records[COLLECTOR_YOUNG].count + collector_records[COLLECTOR_FULL].count + 1;
    record->cause = cause;
    record->start_time = log_uptime();
    take_snapshot(record->before);
}

void pools_end_collection(CollectorId collector) {
    CollectorRecord *record = &collector_records[collector];
    take_snapshot(record->after);
    record->end_time = log_uptime();
    record->total_time += record->end_time - record->start_time;
    record->count++;
    if (pools_after_collection) pools_after_collection(collector);
}
