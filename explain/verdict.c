/* verdict.c: rules of thumb, tried in order for the region that ran out. docs/explain.md lists them. */
#include "explain/verdict.h"

#include "reports/text.h"

#include <string.h>

enum {
    DOMINANT_PERCENT = 40, /* of the live bytes, for one holder to be the suspect */
    ROOMY_PERCENT = 40,    /* of the limit; G1 can be full at 45, when each array wastes half a region */
    FULL_PERCENT = 70,
    MANY_OBJECTS = 4,
    MANY_LOADERS = 20,
    MANY_CLASSES = 500,
    SMALL_HOLDER = 1 << 20, /* the JDK's own start-up structures stay below this */
};

typedef struct {
    Pool *pool;
    const Evidence *evidence;
    const ExplainFacts *facts;
    Verdict verdict;
} Judge;

#define FORMAT(...) pool_format(judge->pool, __VA_ARGS__)
#define ADVISE(...) (*LIST_ADD(judge->pool, judge->verdict.advice) = FORMAT(__VA_ARGS__))
#define SIZE(bytes) text_size(judge->pool, (int64_t)(bytes))
#define COUNT(count, noun) text_count(judge->pool, (int64_t)(count), noun)

static void conclude(Judge *judge, const char *cause, const char *suspect, const char *summary) {
    judge->verdict.cause = cause;
    judge->verdict.suspect = suspect;
    judge->verdict.summary = summary;
}

static bool reaches(uint64_t part, unsigned percent, uint64_t whole) {
    return (double)part * 100 >= (double)whole * percent;
}

static bool at_error(const Judge *judge) { return judge->evidence->thread || judge->facts->region; }

static const char *program_frame(const Evidence *evidence) {
    FOR_EACH (frame, evidence->frames)
        if (!heap_is_library_name(*frame)) return *frame;
    return evidence->frames.count ? evidence->frames.items[0] : NULL;
}

static bool has_many_objects(const HeapHolder *holder) {
    FOR_EACH (share, holder->holder.contents)
        if (share->count >= MANY_OBJECTS * holder->members) return true;
    return false;
}

/* Of two that are large enough, one that looks like a leak is preferred. */
static const HeapHolder *dominant_holder(const Evidence *evidence) {
    const HeapHolder *best = NULL;
    FOR_EACH (entry, evidence->holders) {
        if (entry->holder.bytes < SMALL_HOLDER || !reaches(entry->holder.bytes, DOMINANT_PERCENT, evidence->live_bytes))
            break;
        if (entry->growing || has_many_objects(entry)) return entry;
        if (!best) best = entry;
    }
    return best;
}

static const LoaderKind *leaking_loaders(const Evidence *evidence) {
    FOR_EACH (kind, evidence->loaders.kinds)
        if (kind->path && (kind->live >= MANY_LOADERS || kind->classes >= MANY_CLASSES)) return kind;
    return NULL;
}

static void advise_on_leak(Judge *judge, const HeapHolder *holder) {
    const char *path = holder->holder.path;
    if (strstr(path, "Finalizer"))
        ADVISE("These objects wait for finalize(), which runs on one thread and has fallen behind. Close them "
               "explicitly, and drop finalize().");
    else if (strstr(path, ".threadLocals"))
        ADVISE("A ThreadLocal's value lives as long as its thread. Call remove() in a finally block when the work is "
               "done.");
    else if (strstr(path, "Queue") || strstr(path, "Executor"))
        ADVISE("The queue fills faster than it drains. Give it a capacity, so that its producer has to wait.");
    else if (holder->on_stack)
        ADVISE("A running method gathers all of this at once. Work through it in pieces, or check that its loop ends.");
    else
        ADVISE("Remove entries when they are done with, or bound the size and evict the oldest.");
    if (holder->sharer && !strstr(path, "Finalizer"))
        ADVISE("Clear them from %s too, or they stay alive.", holder->sharer);
    ADVISE("If it has no bound, a larger -Xmx only delays the error. If all of it is needed, raise -Xmx.");
}

static void blame_leak(Judge *judge, const HeapHolder *holder) {
    conclude(judge, "leak", holder->holder.path,
             FORMAT("%s: one structure holds %s of the %s that is live%s",
                    at_error(judge) ? "a leak" : "a possible leak", SIZE(holder->holder.bytes),
                    SIZE(judge->evidence->live_bytes),
                    holder->growing ? ", and the error arose as it grew again" : ""));
    advise_on_leak(judge, holder);
    if (!at_error(judge)) ADVISE("One dump cannot show growth. Take another later, and see whether this is larger.");
}

static void blame_request(Judge *judge) {
    const Evidence *evidence = judge->evidence;
    const char *request = judge->facts->request ? FORMAT(" for %s", SIZE(judge->facts->request)) : "";
    const char *limit = evidence->heap_limit ? FORMAT(" of %s", SIZE(evidence->heap_limit)) : "";
    conclude(judge, "oversized-request", program_frame(evidence),
             FORMAT("one oversized request%s: only %s%s is live", request, SIZE(evidence->live_bytes), limit));
    ADVISE("Check the size that is asked for there: it may come from unchecked input or an overflow.");
    ADVISE("If it is right, work in smaller pieces, or raise -Xmx well above it, since an array needs one unbroken "
           "space.");
}

static void blame_fixed_array(Judge *judge, const HeapHolder *holder) {
    uint64_t others = judge->evidence->live_bytes - holder->holder.bytes;
    double whole = (double)holder->holder.bytes / (double)holder->filled * (double)holder->length + (double)others;
    conclude(judge, "too-small", holder->holder.path,
             FORMAT("the heap is too small: an array of fixed length has %s of its %s filled",
                    text_number(judge->pool, (int64_t)holder->filled), COUNT(holder->length, "element")));
    ADVISE("With all of them filled, about %s would be live. Set -Xmx well above that, or keep less at once.",
           SIZE(whole < 1e18 ? whole : 1e18));
}

static void blame_size(Judge *judge, const HeapHolder *holder) {
    const Evidence *evidence = judge->evidence;
    conclude(judge, "too-small", evidence->holders.count ? evidence->holders.items->holder.path : NULL,
             FORMAT("the heap is too small: %s is live, and %s", SIZE(evidence->live_bytes),
                    holder ? "most of it is in a few large objects" : "no one structure holds most of it"));
    ADVISE("Raise -Xmx, to twice the size for a start. If that fills too, see which of the holders has grown.");
}

static bool heap_has_room(const Evidence *evidence) {
    if (!evidence->heap_limit) return evidence->live_bytes < 4 * SMALL_HOLDER;
    return !reaches(evidence->live_bytes, ROOMY_PERCENT, evidence->heap_limit);
}

static void judge_heap(Judge *judge) {
    const Evidence *evidence = judge->evidence;
    const HeapHolder *holder = dominant_holder(evidence);
    bool growing = holder && holder->growing;
    bool oversized = judge->facts->request ? judge->facts->request > evidence->live_bytes : heap_has_room(evidence);
    if (!growing && oversized)
        blame_request(judge);
    else if (!growing && holder && holder->filled)
        blame_fixed_array(judge, holder);
    else if (growing || (holder && has_many_objects(holder)))
        blame_leak(judge, holder);
    else
        blame_size(judge, holder);
}

static void judge_metaspace(Judge *judge) {
    const LoaderSurvey *loaders = &judge->evidence->loaders;
    const LoaderKind *kind = leaking_loaders(judge->evidence);
    if (kind && kind->live >= MANY_LOADERS) {
        conclude(judge, "loader-leak", kind->path,
                 FORMAT("a class loader leak: %s of %s are alive, with %s", COUNT(kind->live, "instance"), kind->name,
                        COUNT(kind->classes, "class")));
        ADVISE("A class is unloaded only with its loader, and one reference to the loader, a class or an instance "
               "keeps them all. Drop that reference, or reuse one loader.");
    } else if (kind && loaders->repeated.count && loaders->repeated.items->count >= MANY_CLASSES) {
        conclude(judge, "class-leak", kind->path,
                 FORMAT("classes are generated without end: %s like %s are alive",
                        COUNT(loaders->repeated.items->count, "class"), loaders->repeated.items->name));
        ADVISE("Generate each class once and cache it, or define them in loaders that can be dropped.");
    } else {
        conclude(judge, "too-small", NULL,
                 FORMAT("metaspace is too small for %s, and no loader is leaking", COUNT(loaders->classes, "class")));
        ADVISE("Raise -XX:MaxMetaspaceSize.");
    }
}

static void judge_direct(Judge *judge) {
    const DirectSurvey *direct = &judge->evidence->direct;
    const Holder *holder = direct->holders.items;
    if (direct->dead_bytes > direct->live_bytes) {
        conclude(judge, "uncollected-buffers", NULL,
                 FORMAT("%s of direct memory is in dead buffers that wait for a collection", SIZE(direct->dead_bytes)));
        ADVISE("Only a collection frees a direct buffer. Remove -XX:+DisableExplicitGC if it is set, or reuse the "
               "buffers.");
    } else if (holder && judge->facts->request <= direct->live_bytes) {
        conclude(
            judge, "direct-leak", holder->path,
            FORMAT("%s of direct memory is held by %s", SIZE(direct->live_bytes), COUNT(direct->live, "live buffer")));
        ADVISE("Drop or reuse these buffers. If all are needed, raise -XX:MaxDirectMemorySize.");
    } else {
        conclude(judge, "oversized-request", program_frame(judge->evidence),
                 "one request is too large for direct memory, of which little is in use");
        ADVISE("Check the size that is asked for, or raise -XX:MaxDirectMemorySize.");
    }
}

static void judge_snapshot(Judge *judge) {
    const HeapHolder *holder = dominant_holder(judge->evidence);
    if (holder && has_many_objects(holder))
        blame_leak(judge, holder);
    else
        conclude(judge, "none", NULL, "no error was under way, and no structure stands out as a leak");
}

static bool defines_a_class(const Evidence *evidence) {
    static const char *const natives[] = {".defineClass", ".defineAnonymousClass", ".forName0(",
                                          ".findBootstrapClass("};
    for (size_t i = 0; evidence->frames.count && i < sizeof natives / sizeof *natives; i++)
        if (strstr(evidence->frames.items[0], natives[i])) return true;
    return false;
}

/* HotSpot writes a dump for the heap and for metaspace, and does not say which. */
static ExplainRegion infer_region(const Evidence *evidence) {
    const DirectSurvey *direct = &evidence->direct;
    bool heap_full = evidence->heap_limit && reaches(evidence->live_bytes, FULL_PERCENT, evidence->heap_limit);
    const LoaderKind *kind = leaking_loaders(evidence);
    bool classes_abound = kind && reaches(kind->classes, DOMINANT_PERCENT, evidence->loaders.classes) &&
                          evidence->loaders.repeated.count && evidence->loaders.repeated.items->count >= MANY_LOADERS;
    if (evidence->thread)
        return !heap_full && (defines_a_class(evidence) || (classes_abound && heap_has_room(evidence)))
                   ? EXPLAIN_METASPACE
                   : EXPLAIN_HEAP;
    if (direct->limit && reaches(direct->live_bytes + direct->dead_bytes, FULL_PERCENT, direct->limit))
        return EXPLAIN_DIRECT;
    return classes_abound && !heap_full ? EXPLAIN_METASPACE : EXPLAIN_UNKNOWN;
}

Verdict verdict_reach(Pool *pool, const Evidence *evidence, const ExplainFacts *facts) {
    static void (*const judges[EXPLAIN_REGION_COUNT])(Judge *) = {[EXPLAIN_UNKNOWN] = judge_snapshot,
                                                                  [EXPLAIN_HEAP] = judge_heap,
                                                                  [EXPLAIN_METASPACE] = judge_metaspace,
                                                                  [EXPLAIN_DIRECT] = judge_direct};
    Judge *judge = &(Judge){pool, evidence, facts, {.region = facts->region ? facts->region : infer_region(evidence)}};
    if (judge->verdict.region <= EXPLAIN_HEAP && evidence->ballast_bytes)
        conclude(judge, "ballast", NULL,
                 FORMAT("Spillway filled the heap with %s of ballast; the program holds %s",
                        SIZE(evidence->ballast_bytes), SIZE(evidence->live_bytes)));
    else
        judges[judge->verdict.region](judge);
    return judge->verdict;
}
