/* management_threads.c: ThreadMXBean. Other threads may run at any allocation, so all are noted down before the first
 * ThreadInfo is made. */
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/management/management.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/stacks/thread_traces.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/thread_status.h"

enum { STATE_SUSPENDED = 0x100000, STATE_IN_NATIVE = 0x400000, HELD_BY_JNI = -1 };

typedef VEC(Handle) Handles;

typedef struct {
    Handle thread; /* NULL if there is no such thread */
    Handle awaited, owner;
    jint state;
    Contention contention;
    TraceFrames frames;
    Handles monitors, synchronizers;
    VEC(jint) monitor_depths;
} Snapshot;

static Thread *thread_with_id(jlong id) {
    if (!id) return current_thread;
    FOR_EACH_THREAD (each)
        if (each->object && java_thread_id(each->object) == id) return each;
    return NULL;
}

/* For a list of ids, which thread_with_id would take quadratic time over. */
static Map threads_by_id(void) {
    Map map = {0};
    FOR_EACH_THREAD (each)
        if (each->object && java_thread_id(each->object)) map_put(&map, (uint64_t)java_thread_id(each->object), each);
    return map;
}

static void note_monitor(Thread *t, const Thread *target, const LockRecord *lock, jint depth, Snapshot *snapshot) {
    if (!monitor_is_held(target, lock->object)) return;
    VEC_PUSH(snapshot->monitors, handle_new(t, lock->object));
    VEC_PUSH(snapshot->monitor_depths, depth);
}

/* Lock records lie in the order of their frames. Within a frame, HotSpot lists the outermost first. */
static void note_monitors(Thread *t, const Thread *target, Snapshot *snapshot) {
    const LockRecord *end = target->locks_top;
    jint depth = 0;
    FOR_EACH_FRAME (frame, target) {
        if ((size_t)depth == snapshot->frames.count) break;
        const LockRecord *start = end;
        while (start > target->locks && (!start[-1].frame || start[-1].frame == frame)) start--;
        for (const LockRecord *lock = start; lock < end; lock++)
            if (lock->frame) note_monitor(t, target, lock, depth, snapshot);
        end = start;
        depth++;
    }
    for (const LockRecord *lock = target->locks; lock < target->locks_top; lock++)
        if (!lock->frame) note_monitor(t, target, lock, HELD_BY_JNI, snapshot);
}

static Snapshot take_snapshot(Thread *t, const Thread *target, jint max_depth, bool monitors) {
    if (!target) return (Snapshot){0};

    Snapshot snapshot = {.thread = handle_new(t, target->object),
                         .awaited = handle_new(t, deadlock_awaited_object(target)),
                         .owner = handle_new(t, deadlock_awaited_owner(target)),
                         .state = (jint)thread_status(target),
                         .contention = target->coroutine->contention,
                         .frames = thread_traces_frames(t, target, max_depth < 0 ? SIZE_MAX : (size_t)max_depth)};
    if (target != t && thread_status_is_in_native(target)) snapshot.state |= STATE_IN_NATIVE;
    if (target->coroutine->suspended) snapshot.state |= STATE_SUSPENDED;
    if (monitors) note_monitors(t, target, &snapshot);
    return snapshot;
}

static void free_snapshot(Snapshot *snapshot) {
    VEC_FREE(snapshot->frames);
    VEC_FREE(snapshot->monitors);
    VEC_FREE(snapshot->synchronizers);
    VEC_FREE(snapshot->monitor_depths);
}

/* The context maps each java.lang.Thread to its Snapshot. */
static bool note_synchronizer(Object *object, void *context) {
    const Object *owner = deadlock_synchronizer_owner(object);
    Snapshot *snapshot = owner ? map_get(context, MAP_KEY(owner)) : NULL;
    if (snapshot) VEC_PUSH(snapshot->synchronizers, handle_new(current_thread, object));
    return true;
}

static void note_synchronizers(Snapshot *snapshots, int32_t count) {
    ON_SCOPE_EXIT(map_free) Map by_thread = {0};
    for (Snapshot *snapshot = snapshots; snapshot < snapshots + count; snapshot++)
        if (snapshot->thread) map_put(&by_thread, MAP_KEY(handle_get(snapshot->thread)), snapshot);
    heap_walk(note_synchronizer, &by_thread);
}

static Handle array_of(Thread *t, Class *component, const Handles *handles) {
    Handle array = t->exception ? NULL : native_new_array(t, component, (int32_t)handles->count);
    for (size_t i = 0; array && i < handles->count; i++)
        array_set_ref(handle_get(array), (int32_t)i, handle_get(handles->items[i]));
    return array;
}

static Value millis_if_timed(int64_t nanos) { return LONG_VALUE(thread_status_timed ? nanos / NANOS_PER_MILLI : -1); }

static Object *new_info(Thread *t, Class *klass, const Snapshot *snapshot) {
    HANDLE_SCOPE(t);
    Handle trace = handle_new(t, thread_traces_elements(t, &snapshot->frames));
    Handle monitors = array_of(t, known.Object, &snapshot->monitors);
    Handle synchronizers = array_of(t, known.Object, &snapshot->synchronizers);
    Object *depths = synchronizers ? array_new(t, known.int_array, (int32_t)snapshot->monitors.count) : NULL;
    if (!depths) return NULL;
    for (int32_t i = 0; i < depths->length; i++) ARRAY_DATA(jint, depths)[i] = snapshot->monitor_depths.items[i];
    const Contention *contention = &snapshot->contention;
    return call_constructor(t,
                            BOOT_METHOD(klass, "<init>",
                                        "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                                        "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"),
                            ARGUMENTS(HANDLE_VALUE(snapshot->thread), INT_VALUE(snapshot->state),
                                      HANDLE_VALUE(snapshot->awaited), HANDLE_VALUE(snapshot->owner),
                                      LONG_VALUE(contention->blocked_count), millis_if_timed(contention->blocked_nanos),
                                      LONG_VALUE(contention->waited_count), millis_if_timed(contention->waited_nanos),
                                      HANDLE_VALUE(trace), HANDLE_VALUE(monitors), REF_VALUE(depths),
                                      HANDLE_VALUE(synchronizers)));
}

/* Those with these ids, with NULL for each that has ended; or all, if `ids` is NULL. */
static ThreadList choose_threads(Handle ids) {
    ThreadList chosen = {0};
    if (!ids) {
        FOR_EACH_THREAD (each)
            if (each->object) VEC_PUSH(chosen, each);
        return chosen;
    }
    ON_SCOPE_EXIT(map_free) Map by_id = threads_by_id();
    for (int32_t i = 0; i < handle_get(ids)->length; i++)
        VEC_PUSH(chosen, map_get(&by_id, ARRAY_DATA(uint64_t, handle_get(ids))[i]));
    return chosen;
}

Handle management_dump_threads(Thread *t, Handle ids, jboolean monitors, jboolean synchronizers, jint max_depth) {
    Class *klass = BOOT_CLASS(t, "java/lang/management/ThreadInfo");
    if (!klass) return NULL;
    ThreadList chosen = choose_threads(ids);
    int32_t count = (int32_t)chosen.count;
    AUTO_FREE Snapshot *snapshots = checked_calloc(chosen.count, sizeof *snapshots);
    for (int32_t i = 0; i < count; i++) snapshots[i] = take_snapshot(t, chosen.items[i], max_depth, monitors);
    VEC_FREE(chosen);
    if (synchronizers) note_synchronizers(snapshots, count);
    Handle infos = native_new_array(t, klass, count);
    for (int32_t i = 0; i < count; i++) {
        if (snapshots[i].thread && !t->exception) native_set_element(t, infos, i, new_info(t, klass, &snapshots[i]));
        free_snapshot(&snapshots[i]);
    }
    return t->exception ? NULL : infos;
}

jint management_describe_threads(Thread *t, Handle ids, jint max_depth, Handle infos) {
    const Object *made = handle_get(management_dump_threads(t, ids, false, false, max_depth));
    for (int32_t i = 0; made && i < made->length; i++) array_set_ref(handle_get(infos), i, array_get_ref(made, i));
    return made ? 0 : -1;
}

Handle management_find_deadlocks(Thread *t, jboolean monitors_only) {
    ThreadList cycles = {0};
    Handles members = {0};
    deadlock_find(&cycles, !monitors_only);
    FOR_EACH (member, cycles)
        if (*member) VEC_PUSH(members, handle_new(t, (*member)->object));
    Handle array = members.count ? array_of(t, known.Thread, &members) : NULL;
    VEC_FREE(cycles);
    VEC_FREE(members);
    return array;
}

Handle management_find_monitor_deadlocks(Thread *t) { return management_find_deadlocks(t, true); }

typedef int64_t (*Measure)(const Thread *t);

static jlong measure_one(const Thread *target, Measure measure) { return target ? measure(target) : -1; }

static void measure_each(Handle ids, Handle results, Measure measure) {
    ThreadList chosen = choose_threads(ids);
    for (size_t i = 0; i < chosen.count; i++)
        ARRAY_DATA(jlong, handle_get(results))[i] = measure_one(chosen.items[i], measure);
    VEC_FREE(chosen);
}

jlong management_run_time(Thread *t, jlong id) { return measure_one(thread_with_id(id), scheduler_run_nanos); }
void management_run_times(Thread *t, Handle ids, Handle times) { measure_each(ids, times, scheduler_run_nanos); }
jlong management_allocation(Thread *t, jlong id) { return measure_one(thread_with_id(id), scheduler_allocated_bytes); }
void management_allocations(Thread *t, Handle ids, Handle sizes) {
    measure_each(ids, sizes, scheduler_allocated_bytes);
}

void management_reset_contention(jlong id, bool counts, bool times) {
    FOR_EACH_THREAD (each) {
        if (id && (!each->object || java_thread_id(each->object) != id)) continue;
        Contention *contention = &each->coroutine->contention;
        if (counts) contention->blocked_count = contention->waited_count = 0;
        if (times) contention->blocked_nanos = contention->waited_nanos = 0;
    }
}
