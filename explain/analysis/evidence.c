/* evidence.c: runs each analysis, and reads what the class library's own state says of the error and the limits. */
#include "explain/analysis/evidence.h"

#include "explain/analysis/path.h"

#include <string.h>

enum { MOST_SITES = 3, LEAST_BALLAST = 16 * 1024 }; /* an agent has a few objects of its own besides */
enum { NEGLIGIBLE_HOLDER = 128 * 1024 };            /* the JDK starts up with several just below this */

static const char *const vm_classes[] = {"jdk.internal.misc.VM", "sun.misc.VM", NULL};

static bool reads(Pool *pool, const Heap *heap, Node string, const char *text) {
    const char *actual = heap_text(pool, heap, string);
    return actual && strcmp(actual, text) == 0;
}

/* The table holds chains of entries, except on Java 11, where each key is followed by its value. */
static Node saved_property(Pool *pool, const Heap *heap, const char *name) {
    enum { LONGEST_CHAIN = 100 };
    const HeapField *saved = heap_static(heap, vm_classes, "savedProps");
    Node table = saved ? heap_field(heap, heap_find(heap, saved->value), "table") : 0;
    for (uint32_t slot = 0; table && slot < heap->objects[table].slot_count; slot++) {
        Node entry = heap_slot(heap, table, slot);
        if (slot && reads(pool, heap, heap_slot(heap, table, slot - 1), name)) return entry;
        for (int left = LONGEST_CHAIN; entry && left; left--, entry = heap_field(heap, entry, "next"))
            if (reads(pool, heap, heap_field(heap, entry, "key"), name)) return heap_field(heap, entry, "value");
    }
    return 0;
}

/* A dump has no record of -Xmx. But it has the limit on direct memory, which is the heap's unless a flag set it. */
static void find_limits(Pool *pool, const Heap *heap, const ExplainFacts *facts, Evidence *evidence) {
    const HeapField *direct = heap_static(heap, vm_classes, "directMemory");
    Node flag = saved_property(pool, heap, "sun.nio.MaxDirectMemorySize");
    if (direct && direct->value <= INT64_MAX) evidence->direct.limit = direct->value;
    if (!flag || reads(pool, heap, flag, "-1")) evidence->heap_limit = evidence->direct.limit;
    if (heap->testimony.heap_limit) evidence->heap_limit = heap->testimony.heap_limit;
    if (facts->limit && facts->region <= EXPLAIN_HEAP) evidence->heap_limit = facts->limit;
    if (facts->limit && facts->region == EXPLAIN_DIRECT) evidence->direct.limit = facts->limit;
}

/* HotSpot puts a frame of the error's constructor on top of the thread that met it. */
static const HeapThread *find_error(Pool *pool, const Heap *heap, Evidence *evidence) {
    static const char marker[] = "java.lang.OutOfMemoryError.<init>";
    FOR_EACH (thread, heap->threads) {
        const HeapTrace *trace = thread->trace;
        if (!trace->frames.count || strncmp(heap->sites.items[trace->frames.items[0]], marker, strlen(marker)) != 0)
            continue;
        evidence->thread = path_thread_name(pool, heap, thread->object);
        for (size_t i = 1; i < trace->frames.count; i++)
            *LIST_ADD(pool, evidence->frames) = heap->sites.items[trace->frames.items[i]];
        return thread;
    }
    return NULL;
}

/* Views of a buffer have no cleaner, and a mapped file does not count against the limit. */
static uint64_t direct_bytes_of(const Heap *heap, Node node) {
    const HeapType *type = heap_type_of(heap, node);
    if (!type->library || !heap->objects[node].number || strcmp(type->name, "java.nio.DirectByteBuffer") != 0) return 0;
    return heap_field(heap, node, "cleaner") && !heap_field(heap, node, "fd") ? heap->objects[node].number : 0;
}

/* `sites` is by the heap's numbers for them. */
static void tally_site(const Heap *heap, Share *sites, Node node, uint64_t weight) {
    uint32_t site = heap->allocation_sites ? heap->allocation_sites[node] : 0;
    if (site) holders_tally(&sites[site], heap->sites.items[site], weight);
}

static void survey_direct(Pool *pool, const Ownership *ownership, DirectSurvey *survey) {
    const Heap *heap = ownership->heap;
    Share *dead_sites = BULK_NEW(Share, heap->sites.count);
    for (Node node = 1; node < heap->ids.count; node++) {
        uint64_t bytes = direct_bytes_of(heap, node);
        if (ownership->is_ballast[node]) survey->ballast_bytes += bytes;
        if (ownership->is_ballast[node] || !bytes) continue;
        if (ownership->group_of[node]) {
            survey->live++;
            survey->live_bytes += bytes;
        } else {
            survey->dead++;
            survey->dead_bytes += bytes;
            tally_site(heap, dead_sites, node, bytes);
        }
    }
    if (survey->live) survey->holders = holders_find(pool, ownership, direct_bytes_of);
    survey->dead_sites = holders_largest(pool, dead_sites, heap->sites.count, MOST_SITES);
    free(dead_sites);
}

static InternSurvey survey_intern(Pool *pool, ShareList sites) {
    InternSurvey survey = {0};
    FOR_EACH (site, sites) {
        survey.count += site->count;
        survey.bytes += site->bytes;
    }
    if (sites.count) survey.sites = holders_largest(pool, sites.items, sites.count, MOST_SITES);
    return survey;
}

static ThreadSurvey survey_threads(Pool *pool, const Heap *heap) {
    Share *sites = BULK_NEW(Share, heap->sites.count);
    FOR_EACH (thread, heap->threads) tally_site(heap, sites, thread->object, 1);
    ThreadSurvey survey = {heap->threads.count, holders_largest(pool, sites, heap->sites.count, MOST_SITES)};
    free(sites);
    return survey;
}

uint64_t evidence_ballast(const Evidence *evidence, ExplainRegion region) {
    uint64_t objects = evidence->ballast_bytes >= LEAST_BALLAST ? evidence->ballast_bytes : 0;
    switch (region) {
    case EXPLAIN_UNKNOWN:
    case EXPLAIN_HEAP: return evidence->loaders.ballast_bytes ? 0 : objects;
    case EXPLAIN_METASPACE: return evidence->loaders.ballast_bytes;
    case EXPLAIN_PERMGEN: return evidence->loaders.ballast_bytes ? evidence->loaders.ballast_bytes : objects;
    case EXPLAIN_DIRECT: return evidence->direct.ballast_bytes;
    default: return 0;
    }
}

Evidence evidence_gather(Pool *pool, Heap *heap, const ExplainFacts *facts) {
    Ownership ownership = ownership_find(heap, facts->ballast, facts->ballast_count);
    Evidence evidence = {.live_objects = ownership.live.count,
                         .live_bytes = ownership.live_bytes,
                         .ballast_bytes = ownership.ballast_bytes,
                         .unreachable_bytes = ownership.unreachable_bytes,
                         .loaders = loaders_survey(pool, &ownership),
                         .intern = survey_intern(pool, heap->testimony.interned),
                         .threads = survey_threads(pool, heap),
                         .testimony = &heap->testimony};
    uint64_t used = facts->region == EXPLAIN_HEAP ? heap->testimony.refusal.used : 0;
    if (used && used < evidence.live_bytes) evidence.live_bytes = used; /* sizes from a dump are estimates */
    find_limits(pool, heap, facts, &evidence);
    survey_direct(pool, &ownership, &evidence.direct);
    const HeapThread *failed = find_error(pool, heap, &evidence);
    if (failed && facts->region == EXPLAIN_STACK) evidence.recursion = recursion_find(pool, heap, failed);
    HolderList holders = holders_find(pool, &ownership, heap_size_of);
    FOR_EACH (holder, holders) {
        if (holder->bytes < NEGLIGIBLE_HOLDER) break;
        *LIST_ADD(pool, evidence.holders) = growth_examine(pool, &ownership, holder, failed, evidence.frames);
    }
    ownership_free(&ownership);
    return evidence;
}
