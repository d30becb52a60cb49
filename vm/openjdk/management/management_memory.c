/* management_memory.c: the beans of memory pools and of those who manage them. */
#include "vm/core/flags.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"
#include "vm/memory/metaspace.h"
#include "vm/openjdk/management/management.h"
#include "vm/openjdk/native_support.h"
#include "vm/threads/clock.h"

/* The collectors come first, under their own ids. */
enum { CODE_MANAGER = COLLECTOR_COUNT, METASPACE_MANAGER, MANAGER_COUNT };
static const char *const manager_names[] = {"Copy", "MarkSweepCompact", "CodeCacheManager", "Metaspace Manager"};

/* Slots in strong_roots, or NULL until the bean is asked for. */
static Object **pool_beans[POOL_COUNT], **manager_beans[MANAGER_COUNT];

static int index_of(Object **const *beans, Handle bean) {
    int index = 0;
    while (!beans[index] || *beans[index] != handle_get(bean)) index++;
    return index;
}

PoolId management_pool_id(Handle pool) { return index_of(pool_beans, pool); }
CollectorId management_collector_id(Handle collector) { return index_of(manager_beans, collector); }
Handle management_collector_bean(CollectorId collector) { return handle_of_slot(manager_beans[collector]); }
const char *management_collector_name(CollectorId collector) { return manager_names[collector]; }

bool management_collector_empties(CollectorId collector, PoolId pool) {
    if (collector == COLLECTOR_YOUNG) return pool == POOL_EDEN || pool == POOL_SURVIVOR;
    return pool_is_heap(pool) || (pool == POOL_METASPACE && metaspace_is_permgen());
}

static bool manages(int manager, PoolId pool) {
    if (manager == CODE_MANAGER || pool == POOL_CODE) return manager == CODE_MANAGER && pool == POOL_CODE;
    if (manager == METASPACE_MANAGER) return !management_collector_empties(COLLECTOR_FULL, pool);
    return management_collector_empties(manager, pool);
}

/* Calls a static factory, whose first argument is the name. Another thread may make the same bean meanwhile. */
static Object *make_bean(Thread *t, Object ***slot, Class *factory, const char *method, const char *name,
                         Value *arguments) {
    Value bean;
    if (!factory || !(arguments[0].l = string_from_text(t, name))) return NULL;
    SCOPED_SYMBOL method_name = symbol_of(method);
    if (!call_method(t, class_declared_method(factory, method_name, NULL), arguments, &bean)) return NULL;
    if (!*slot) *slot = roots_add(&strong_roots, bean.l);
    return **slot;
}

static Class *bean_factory(Thread *t) { return BOOT_CLASS(t, "sun/management/ManagementFactoryHelper"); }

/* A threshold of -1 says that the pool supports none of that kind. */
static Object *pool_bean(Thread *t, int pool) {
    if (pool_beans[pool]) return *pool_beans[pool];
    Value arguments[] = {{0},
                         INT_VALUE(pool_is_heap(pool)),
                         LONG_VALUE(management_collector_empties(COLLECTOR_YOUNG, pool) ? -1 : 0),
                         LONG_VALUE(management_collector_empties(COLLECTOR_FULL, pool) ? 0 : -1)};
    return make_bean(t, &pool_beans[pool], bean_factory(t), "createMemoryPool", pool_name(pool), arguments);
}

/* The richer bean is in the module jdk.management, which may be absent. */
static Class *collector_factory(Thread *t) {
    Class *factory = loader_load_boot_if_present(t, SYMBOL("com/sun/management/internal/GarbageCollectorExtImpl"));
    if (!factory) return t->exception ? NULL : bean_factory(t);
    return class_initialize(t, factory) ? factory : NULL;
}

static Object *manager_bean(Thread *t, int manager) {
    Object ***slot = &manager_beans[manager];
    if (*slot) return **slot;
    Value arguments[2] = {0};
    if (manager >= COLLECTOR_COUNT)
        return make_bean(t, slot, bean_factory(t), "createMemoryManager", manager_names[manager], arguments);
    return make_bean(t, slot, collector_factory(t), "createGarbageCollector", manager_names[manager], arguments);
}

/* An array of the beans whose bits are set. */
static Handle bean_array(Thread *t, Class *type, unsigned chosen, Object *(*bean)(Thread *, int)) {
    Handle array = native_new_array(t, type, __builtin_popcount(chosen));
    for (int32_t filled = 0; array && chosen; chosen &= chosen - 1)
        if (!native_set_element(t, array, filled++, bean(t, __builtin_ctz(chosen)))) return NULL;
    return array;
}

Handle management_pools(Thread *t, Handle manager) {
    unsigned chosen = 0;
    for (PoolId pool = 0; pool < pool_count(); pool++)
        chosen |= (unsigned)(!manager || manages(index_of(manager_beans, manager), pool)) << pool;
    return bean_array(t, BOOT_CLASS(t, "java/lang/management/MemoryPoolMXBean"), chosen, pool_bean);
}

Handle management_managers(Thread *t, Handle pool) {
    unsigned chosen = 0;
    for (int manager = 0; manager < MANAGER_COUNT; manager++)
        for (PoolId each = 0; each < pool_count(); each++)
            if ((!pool || each == management_pool_id(pool)) && manages(manager, each)) chosen |= 1U << manager;
    return bean_array(t, BOOT_CLASS(t, "java/lang/management/MemoryManagerMXBean"), chosen, manager_bean);
}

Object *management_new_usage(Thread *t, PoolUsage usage) {
    Class *klass = BOOT_CLASS(t, "java/lang/management/MemoryUsage");
    if (!klass) return NULL;
    int64_t max = usage.max < 0 ? -1 : MAX(usage.max, usage.committed);
    return call_constructor(
        t, BOOT_METHOD(klass, "<init>", "(JJJJ)V"),
        ARGUMENTS(LONG_VALUE(usage.initial), LONG_VALUE(usage.used), LONG_VALUE(usage.committed), LONG_VALUE(max)));
}

Handle management_pool_usage(Thread *t, Handle pool) {
    return handle_new(t, management_new_usage(t, pool_usage(management_pool_id(pool))));
}

Handle management_pool_peak(Thread *t, Handle pool) {
    return handle_new(t, management_new_usage(t, pool_peak_usage(management_pool_id(pool))));
}

Handle management_pool_usage_after_collection(Thread *t, Handle pool) {
    PoolId id = management_pool_id(pool);
    if (!management_collector_empties(COLLECTOR_FULL, id)) return NULL;
    const CollectorRecord *young = &collector_records[COLLECTOR_YOUNG], *latest = &collector_records[COLLECTOR_FULL];
    if (management_collector_empties(COLLECTOR_YOUNG, id) && young->number > latest->number) latest = young;
    PoolUsage usage = latest->after[id], now = pool_usage(id);
    if (!latest->count) usage = (PoolUsage){.initial = now.initial, .max = now.max};
    return handle_new(t, management_new_usage(t, usage));
}

Handle management_total_usage(Thread *t, jboolean heap) {
    PoolUsage total = {(int64_t)FLAG(InitialHeapSize), (int64_t)heap_used_bytes(), (int64_t)heap_committed_bytes(),
                       (int64_t)heap_max_bytes()};
    if (!heap) total = (PoolUsage){.max = -1}; /* since code has no limit */
    for (PoolId pool = 0; !heap && pool < pool_count(); pool++) {
        if (pool_is_heap(pool)) continue;
        total.used += pool_usage(pool).used;
        total.committed += pool_usage(pool).committed;
    }
    return handle_new(t, management_new_usage(t, total));
}

bool management_fill_usages(Thread *t, Handle array, const PoolUsage *usages) {
    for (PoolId pool = 0; pool < pool_count(); pool++)
        if (!native_set_element(t, array, (int32_t)pool, management_new_usage(t, usages[pool]))) return false;
    return true;
}

jint management_collection_extras(Thread *t, Handle collector, CollectionExtra *extras, jint count) {
    if (count < 1) return 0;
    extras[0] = (CollectionExtra){"GcThreadCount", 'I', "Number of GC threads"};
    return 1;
}

void management_last_collection(Thread *t, Handle collector, LastCollection *last) {
    CollectorRecord record = collector_records[management_collector_id(collector)]; /* the next one may come at once */
    last->count = record.count;
    last->start_millis = record.start_time / NANOS_PER_MILLI;
    last->end_millis = record.end_time / NANOS_PER_MILLI;
    last->extra_count = 1;
    if (last->extra_capacity > 0) last->extras[0].i = 1;
    UNCHECKED(management_fill_usages(t, last->usages_before, record.before) &&
              management_fill_usages(t, last->usages_after, record.after));
}
