#include "vm/memory/collector.h"

#include "vm/core/flags.h"
#include "vm/core/hooks.h"
#include "vm/core/log.h"
#include "vm/memory/compact.h"
#include "vm/memory/gc_log.h"
#include "vm/memory/geometry.h"
#include "vm/memory/heap.h"
#include "vm/memory/mark.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/pools.h"
#include "vm/memory/weak.h"
#include "vm/memory/young_collection.h"

#include <math.h>

enum {
    LEAST_OLD_ROOM = 10000,    /* with less than this, a young collection leads to a full one */
    YOUNG_PER_THREAD = 5320,   /* NewSizeThreadIncrease */
    STRESS_FULL_INTERVAL = 61, /* prime, so that it does not fall in step with a loop */
    STRESS_EDEN_DRIFT = 1 * MIB,
};

static const char allocation_failure[] = "Allocation Failure";

static uint32_t age_limit = AGE_COUNT; /* the survivor space's own bound on the tenuring threshold */
static bool heap_is_tight;
static size_t shrink_percent;
static int64_t last_full_time;
static struct {
    double mean, deviation;
    uint32_t samples;
} promoted;

bool collector_heap_is_tight(void) { return heap_is_tight; }
int64_t collector_time_since_full(void) { return log_uptime() - last_full_time; }

static bool objects_may_move(void) {
    FOR_EACH_THREAD (t)
        if (t->critical_depth) return false;
    return true;
}

/* At collections 1, 2, 4, 8..., so that a long run pays for it next to nothing. */
static void release_pages_now_and_then(void) {
    static uint64_t collections;
    if (__builtin_popcountll(++collections) == 1) upcalls.release_pages();
}

static void begin(CollectorId collector, const char *cause) {
    release_pages_now_and_then();
    if (listeners.collection_started) listeners.collection_started();
    spaces_close_window();
    if (listeners.collecting) listeners.collecting(COLLECTION_BEGINS);
    pools_begin_collection(collector, cause);
    spaces.eden.bottom = spaces.young_start; /* stress mode moves it */
    gc_log_begin(collector);
}

static void end(CollectorId collector) {
    weak_end(FLAG(MaxHeapSize) - heap_used_bytes());
    pools_end_collection(collector);
    gc_log_end(collector);
    if (listeners.collecting)
        listeners.collecting(collector == COLLECTOR_FULL ? COLLECTION_ENDED_FULL : COLLECTION_ENDED_YOUNG);
    if (listeners.collection_finished) listeners.collection_finished();
}

/* A moving average whose first samples count in full. */
static void note_promotion(size_t bytes) {
    double weight = fmax(1.0 / ++promoted.samples, 0.1);
    promoted.mean += weight * ((double)bytes - promoted.mean);
    if (bytes) promoted.deviation += weight * (fabs((double)bytes - promoted.mean) - promoted.deviation);
}

static bool young_collection_is_safe(void) {
    size_t room = (size_t)(spaces.young_start - spaces.old.top);
    if (space_used(spaces.to)) return false;
    return (double)room >= promoted.mean + 3 * promoted.deviation ||
           room >= spaces_eden_used() + space_used(spaces.from);
}

static uint32_t tenuring_threshold(void) {
    if (FLAG(NeverTenure)) return AGE_COUNT;
    return FLAG(AlwaysTenure) ? 0 : (uint32_t)MIN(age_limit, FLAG(MaxTenuringThreshold));
}

/* The ages that overfill the target are promoted next time. */
static void adjust_tenuring(const YoungOutcome *outcome) {
    size_t target = ALIGN_DOWN(space_capacity(spaces.from) * FLAG(TargetSurvivorRatio) / 100, OBJECT_ALIGNMENT);
    size_t total = 0;
    for (age_limit = 1; age_limit < AGE_COUNT; age_limit++)
        if ((total += outcome->bytes_by_age[age_limit]) > target) break;
    gc_log_ages(outcome, target, tenuring_threshold());
}

static bool collect_young(const char *cause) {
    begin(COLLECTOR_YOUNG, cause);
    YoungOutcome outcome = young_collection_run(tenuring_threshold());
    note_promotion(outcome.promoted_bytes);
    if (outcome.promotion_failed)
        log_line(LOG_INFO, "gc,promotion", "Promotion failed");
    else
        adjust_tenuring(&outcome);
    end(COLLECTOR_YOUNG);
    return !outcome.promotion_failed;
}

/* The size at which this share of old would be free, but never less than its first size. */
static size_t old_size_leaving(size_t free_percent) {
    if (free_percent == 100) return FLAG(MaxHeapSize);
    return MAX(space_used(&spaces.old) * 100 / (100 - free_percent), FLAG(OldSize));
}

/* Shrinking takes 0, 10, 40 and then 100 percent of the excess, so that one quiet moment does not undo all growth. */
static void resize_old(void) {
    size_t capacity = space_capacity(&spaces.old), least = old_size_leaving(FLAG(MinHeapFreeRatio));
    size_t most = old_size_leaving(MAX(FLAG(MaxHeapFreeRatio), FLAG(MinHeapFreeRatio)));
    size_t percent = FLAG(ShrinkHeapInSteps) ? shrink_percent : 100;
    shrink_percent = 0;
    if (least >= capacity + LEAST_OLD_CHANGE) spaces_resize_old(least);
    if (capacity <= most) return;
    shrink_percent = percent ? MIN(percent * 4, 100) : 10;
    size_t excess = (capacity - most) / 100 * percent;
    if (excess >= LEAST_OLD_CHANGE) spaces_resize_old(capacity - excess);
}

static void resize_young(void) {
    if (space_used(spaces.from) || space_used(spaces.to)) return;
    size_t wanted = space_capacity(&spaces.old) / FLAG(NewRatio);
    FOR_EACH_THREAD (t) wanted += t->daemon ? 0 : YOUNG_PER_THREAD;
    wanted = MAX(MIN(ALIGN_UP(wanted, GENERATION_GRAIN), FLAG(MaxNewSize)), FLAG(NewSize));
    if (wanted == spaces_young_bytes()) return;
    if (wanted < spaces_young_bytes() && space_used(&spaces.eden)) return;
    if (geometry_eden_bytes(wanted) >= space_used(&spaces.eden)) spaces_resize_young(wanted);
}

void collector_run_full(const char *cause, bool clear_soft_references) {
    if (!objects_may_move()) return;
    begin(COLLECTOR_FULL, cause);
    gc_log_phase("Phase 1: Mark live objects");
    mark_live_objects(clear_soft_references);
    gc_log_phase("Phase 2: Compute new object addresses");
    compact_plan();
    gc_log_phase("Phase 3: Adjust pointers");
    compact_update_roots();
    gc_log_phase("Phase 4: Move objects");
    compact_move_objects();
    gc_log_phase(NULL);
    upcalls.unload_unmarked();
    heap_is_tight = space_used(spaces.to) || (space_used(&spaces.eden) && !young_collection_is_safe());
    resize_old();
    resize_young();
    metaspace_adjust_threshold();
    last_full_time = log_uptime();
    end(COLLECTOR_FULL);
}

void collector_make_room(size_t eden_bytes) {
    if (!objects_may_move()) return;
    size_t old_capacity = space_capacity(&spaces.old);
    if (eden_bytes != SIZE_MAX && !heap_is_tight && young_collection_is_safe() && collect_young(allocation_failure) &&
        eden_bytes <= space_room(&spaces.eden) && space_capacity(&spaces.old) == old_capacity &&
        space_room(&spaces.old) >= LEAST_OLD_ROOM)
        return;
    collector_run_full(allocation_failure, false);
}

void collector_stress(void) {
    static uint64_t calls;
    if (likely(!FLAG(SpillwayStressGC)) || ++calls % FLAG(SpillwayStressGC) || !objects_may_move()) return;
    static const char cause[] = "Stress";
    spaces_close_window();
    char *eden_top = spaces.eden.top;
    bool full = calls / FLAG(SpillwayStressGC) % STRESS_FULL_INTERVAL == 0;
    if (full || !young_collection_is_safe() || !collect_young(cause)) collector_run_full(cause, false);
    /* New objects go above the poison, so that a stale pointer finds poison and not them. */
    size_t drift = (size_t)(eden_top - spaces.young_start);
    if (!space_used(&spaces.eden) && drift < MIN(STRESS_EDEN_DRIFT, space_capacity(&spaces.eden) / 8))
        spaces.eden.bottom = spaces.eden.top = eden_top;
}
