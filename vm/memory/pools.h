/* pools.h: the figures that logs, beans and tools give for each memory pool and collector. Times are log_uptime's. */
#pragma once

#include "vm/base/base.h"

typedef enum { POOL_CODE, POOL_METASPACE, POOL_OLD, POOL_EDEN, POOL_SURVIVOR, POOL_CLASS_SPACE, POOL_COUNT } PoolId;
typedef enum { COLLECTOR_YOUNG, COLLECTOR_FULL, COLLECTOR_COUNT } CollectorId;

typedef struct {
    int64_t initial, used, committed, max; /* `max` is -1 if there is no limit */
} PoolUsage;

typedef struct {
    int64_t count, total_time;
    /* Of the latest collection */
    int64_t number; /* among those of both collectors, from 1 */
    const char *cause;
    int64_t start_time, end_time;
    PoolUsage before[POOL_COUNT], after[POOL_COUNT];
} CollectorRecord;

SHARED CollectorRecord collector_records[COLLECTOR_COUNT];
SHARED size_t pools_code_bytes; /* of translated methods, kept by the interpreter */

/* The models that have a PermGen have no class space, and their POOL_METASPACE is "Perm Gen". */
PoolId pool_count(void);
const char *pool_name(PoolId pool);
static inline bool pool_is_heap(PoolId pool) { return pool >= POOL_OLD && pool <= POOL_SURVIVOR; }
PoolUsage pool_usage(PoolId pool);
PoolUsage pool_peak_usage(PoolId pool);
void pool_reset_peak(PoolId pool);

void pools_begin_collection(CollectorId collector, const char *cause);
void pools_end_collection(CollectorId collector);

/* For management, and NULL until it needs them. They must not GC. */
SHARED void (*pools_after_collection)(CollectorId collector);
SHARED void (*pools_after_growth)(void); /* of old or of class metadata, outside a collection */
