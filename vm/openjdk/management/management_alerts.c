/* management_alerts.c: thresholds on pools, and notifications of collections. The collector only notes what has
 * happened; a thread of ours then tells the beans. */
#include "vm/base/vec.h"
#include "vm/core/exception.h"
#include "vm/exec/boxing.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/management/management.h"
#include "vm/openjdk/native_support.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/scheduler.h"

/* The library always sets a high and a low threshold to the same value. */
enum { USAGE_HIGH = 901, USAGE_LOW, COLLECTION_HIGH, COLLECTION_LOW };
typedef enum { WATCH_USAGE, WATCH_COLLECTIONS, WATCH_KINDS } WatchKind;

typedef struct {
    Object **sensor; /* a slot in strong_roots, or NULL */
    int64_t threshold;
    bool exceeded;
    /* What the sensor has yet to be told */
    int32_t crossings;
    bool changed;
    PoolUsage usage;
} Watch;

typedef struct {
    CollectorId collector;
    CollectorRecord record;
} Notice;

static Watch watches[POOL_COUNT][WATCH_KINDS];
static bool notifying[COLLECTOR_COUNT], has_work;
static VEC(Notice) notices;

static void wake_notifier(void) {
    has_work = true;
    scheduler_wake_all(&has_work);
}

/* Usage counts once each time that it rises to the threshold; a collection counts whenever it leaves that much. */
static void check(PoolId pool, WatchKind kind) {
    Watch *watch = &watches[pool][kind];
    if (!watch->sensor) return;
    PoolUsage usage = pool_usage(pool);
    bool exceeded = watch->threshold > 0 && usage.used >= watch->threshold;
    if (exceeded == watch->exceeded && !(exceeded && kind == WATCH_COLLECTIONS)) return;
    watch->exceeded = exceeded;
    watch->crossings += exceeded;
    watch->changed = true;
    if (exceeded) watch->usage = usage;
    wake_notifier();
}

static void check_usages(void) {
    for (PoolId pool = 0; pool < pool_count(); pool++) check(pool, WATCH_USAGE);
}

static void after_collection(CollectorId collector) {
    check_usages();
    for (PoolId pool = 0; pool < pool_count(); pool++)
        if (management_collector_empties(collector, pool)) check(pool, WATCH_COLLECTIONS);
    if (!notifying[collector]) return;
    VEC_PUSH(notices, (Notice){collector, collector_records[collector]});
    wake_notifier();
}

static bool tell_sensor(Thread *t, Watch *watch) {
    Watch news = *watch;
    watch->crossings = 0;
    watch->changed = false;
    Class *sensor = BOOT_CLASS(t, "sun/management/Sensor");
    if (!sensor) return false;
    if (news.crossings) {
        Object *usage = management_new_usage(t, news.usage);
        if (!usage ||
            !call_virtual(t, BOOT_METHOD(sensor, "trigger", "(ILjava/lang/management/MemoryUsage;)V"),
                          ARGUMENTS(REF_VALUE(*news.sensor), INT_VALUE(news.crossings), REF_VALUE(usage)), NULL))
            return false;
    }
    return news.exceeded || call_virtual(t, BOOT_METHOD(sensor, "clear", "(I)V"),
                                         ARGUMENTS(REF_VALUE(*news.sensor), INT_VALUE(0)), NULL);
}

static Handle new_usages(Thread *t, const PoolUsage *usages) {
    Handle array = native_new_array(t, BOOT_CLASS(t, "java/lang/management/MemoryUsage"), (int32_t)pool_count());
    return array && management_fill_usages(t, array, usages) ? array : NULL;
}

static Object *new_collection_info(Thread *t, Handle bean, const CollectorRecord *record) {
    Class *info = BOOT_CLASS(t, "com/sun/management/GcInfo");
    Handle before = info ? new_usages(t, record->before) : NULL, after = before ? new_usages(t, record->after) : NULL;
    Handle extras = after ? native_new_array(t, known.Object, 1) : NULL;
    Method *get_builder = BOOT_METHOD(object_class(handle_get(bean)), "getGcInfoBuilder",
                                      "()Lcom/sun/management/internal/GcInfoBuilder;");
    Value builder;
    if (!extras || !native_set_element(t, extras, 0, box_new(t, 'I', INT_VALUE(1))) ||
        !call_method(t, get_builder, ARGUMENTS(HANDLE_VALUE(bean)), &builder))
        return NULL;
    return call_constructor(
        t,
        BOOT_METHOD(info, "<init>",
                    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
                    "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"),
        ARGUMENTS(builder, LONG_VALUE(record->count), LONG_VALUE(record->start_time / NANOS_PER_MILLI),
                  LONG_VALUE(record->end_time / NANOS_PER_MILLI), HANDLE_VALUE(before), HANDLE_VALUE(after),
                  HANDLE_VALUE(extras)));
}

static Handle text(Thread *t, const char *chars) {
    return t->exception ? NULL : handle_new(t, string_from_text(t, chars));
}

static bool send_notice(Thread *t, Notice notice) {
    HANDLE_SCOPE(t);
    Handle bean = management_collector_bean(notice.collector);
    Handle info = handle_new(t, new_collection_info(t, bean, &notice.record));
    Handle name = text(t, management_collector_name(notice.collector)), cause = text(t, notice.record.cause);
    Handle action = text(t, notice.collector == COLLECTOR_YOUNG ? "end of minor GC" : "end of major GC");
    Method *send = BOOT_METHOD(object_class(handle_get(bean)), "createGCNotification",
                               "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V");
    return action &&
           call_method(t, send,
                       ARGUMENTS(HANDLE_VALUE(bean), LONG_VALUE(clock_wall_nanos() / NANOS_PER_MILLI),
                                 HANDLE_VALUE(name), HANDLE_VALUE(action), HANDLE_VALUE(cause), HANDLE_VALUE(info)),
                       NULL);
}

/* An alert that cannot be delivered, as in a full heap, is dropped. */
static void deliver_alerts(Thread *t) {
    for (PoolId pool = 0; pool < POOL_COUNT; pool++)
        for (Watch *watch = watches[pool]; watch < watches[pool] + WATCH_KINDS; watch++)
            if (watch->changed && !tell_sensor(t, watch)) exception_take(t);
    bool delivering = true;
    for (size_t i = 0; delivering && i < notices.count; i++) delivering = send_notice(t, notices.items[i]);
    exception_take(t);
    VEC_FREE(notices);
}

static void run_notifier(Thread *t, void *unused) {
    for (;;) {
        while (!has_work) scheduler_wait_for(t, &has_work);
        has_work = false;
        deliver_alerts(t);
    }
}

static bool start_watching(Thread *t) {
    if (pools_after_collection) return true;
    pools_after_collection = after_collection;
    pools_after_growth = check_usages;
    if (java_thread_start_service(t, "Notification Thread", (ThreadStart){.body = run_notifier})) return true;
    pools_after_collection = NULL;
    return false;
}

static Watch *watch_of(Handle pool, jint threshold_kind) {
    return &watches[management_pool_id(pool)][threshold_kind >= COLLECTION_HIGH ? WATCH_COLLECTIONS : WATCH_USAGE];
}

void management_set_sensor(Thread *t, Handle pool, jint threshold_kind, Handle sensor) {
    Watch *watch = watch_of(pool, threshold_kind);
    if (start_watching(t) && !watch->sensor) watch->sensor = roots_add(&strong_roots, handle_get(sensor));
}

jlong management_set_threshold(Thread *t, Handle pool, jint threshold_kind, jlong bytes) {
    Watch *watch = watch_of(pool, threshold_kind);
    jlong before = watch->threshold;
    watch->threshold = bytes;
    check_usages();
    return before;
}

void management_notify_of_collections(Thread *t, Handle collector, jboolean enabled) {
    if (start_watching(t)) notifying[management_collector_id(collector)] = enabled;
}
