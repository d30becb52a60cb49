/* verdict.c: rules of thumb, tried in order for the region that ran out. docs/explain.md lists them. */
#include "explain/verdict.h"

#include "reports/text.h"

#include <ctype.h>
#include <string.h>

enum {
    DOMINANT_PERCENT = 40, /* of the live bytes, for one holder to be the suspect */
    NOTABLE_PERCENT = 10,
    ROOMY_PERCENT = 40, /* of the limit; G1 can be full at 45, when each array wastes half a region */
    FULL_PERCENT = 70,
    MANY_OBJECTS = 4,
    MANY_LOADERS = 20,
    MANY_CLASSES = 500,
    MANY_THREADS = 100,
    MANY_CALLS = 10,
    LARGE_FRAME = 400,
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

static void blame_holder(Judge *judge, const char *cause, const Holder *holder, const char *summary) {
    conclude(judge, cause, holder->path, summary);
    if (holder->sites.count) judge->verdict.site = holder->sites.items->name;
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

/* JNI's global references are one table, so what many of them hold counts as a collection. */
static bool has_many_handles(const HeapHolder *holder) { return holder->by_jni && holder->members >= MANY_OBJECTS; }

static bool has_many_objects(const HeapHolder *holder) {
    if (has_many_handles(holder)) return true;
    FOR_EACH (share, holder->holder.contents)
        if (share->count >= MANY_OBJECTS * holder->members) return true;
    return false;
}

static bool looks_like_a_leak(const HeapHolder *holder) {
    return holder->growing || (holder->trend != TREND_SETTLED && has_many_objects(holder));
}

/* One that has gained all along is not weighed against those that stopped growing. */
static bool is_dominant(const Evidence *evidence, const HeapHolder *holder) {
    uint64_t bytes = holder->holder.bytes, settled = 0;
    FOR_EACH (other, evidence->holders)
        if (holder->trend == TREND_STEADY && other->trend == TREND_SETTLED) settled += other->holder.bytes;
    return bytes >= SMALL_HOLDER && reaches(bytes, NOTABLE_PERCENT, evidence->live_bytes) &&
           reaches(bytes, DOMINANT_PERCENT, evidence->live_bytes - (settled < evidence->live_bytes ? settled : 0));
}

/* Of two that are large enough, one that looks like a leak is preferred. */
static const HeapHolder *dominant_holder(const Evidence *evidence) {
    const HeapHolder *best = NULL;
    FOR_EACH (entry, evidence->holders) {
        if (!is_dominant(evidence, entry)) continue;
        if (looks_like_a_leak(entry)) return entry;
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
    else if (has_many_handles(holder))
        ADVISE("Native code holds these. Match each NewGlobalRef with a DeleteGlobalRef.");
    else if (holder->on_stack)
        ADVISE("A running method gathers all of this at once. Work through it in pieces, or check that its loop ends.");
    else
        ADVISE("Remove entries when they are done with, or bound the size and evict the oldest.");
    if (holder->sharer && !strstr(path, "Finalizer"))
        ADVISE("Clear them from %s too, or they stay alive.", holder->sharer);
    ADVISE("If it has no bound, a larger -Xmx only delays the error. If all of it is needed, raise -Xmx.");
}

static void blame_leak(Judge *judge, const HeapHolder *holder) {
    blame_holder(judge, "leak", &holder->holder,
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
    blame_holder(judge, "too-small", &holder->holder,
                 FORMAT("the heap is too small: an array of fixed length has %s of its %s filled",
                        text_number(judge->pool, (int64_t)holder->filled), COUNT(holder->length, "element")));
    ADVISE("With all of them filled, about %s would be live. Set -Xmx well above that, or keep less at once.",
           SIZE(whole < 1e18 ? whole : 1e18));
}

static void blame_size(Judge *judge, const HeapHolder *holder) {
    const Evidence *evidence = judge->evidence;
    conclude(judge, "too-small", evidence->holders.count ? evidence->holders.items->holder.path : NULL,
             FORMAT("the heap is too small: %s is live, and %s", SIZE(evidence->live_bytes),
                    !holder                    ? "no one structure holds most of it"
                    : has_many_objects(holder) ? "its largest holder has stopped growing"
                                               : "most of it is in a few large objects"));
    ADVISE("Raise -Xmx, to twice the size for a start. If that fills too, see which of the holders has grown.");
}

static bool heap_has_room(const Evidence *evidence) {
    if (!evidence->heap_limit) return evidence->live_bytes < 4 * SMALL_HOLDER;
    return !reaches(evidence->live_bytes, ROOMY_PERCENT, evidence->heap_limit);
}

/* Where PermGen holds the pool, the limit is PermGen's. */
static bool blames_intern_pool(Judge *judge, uint64_t whole) {
    const InternSurvey *pool = &judge->evidence->intern;
    if (!pool->sites.count || pool->bytes < SMALL_HOLDER || !reaches(pool->bytes, DOMINANT_PERCENT, whole))
        return false;
    conclude(judge, "intern-flood", pool->sites.items->name,
             FORMAT("an intern flood: %s take %s, and the program still holds them",
                    COUNT(pool->count, "interned string"), SIZE(pool->bytes)));
    if (judge->evidence->holders.count)
        ADVISE("The pool lets go of a string that nothing else holds. These are held by %s: drop them there.",
               judge->evidence->holders.items->holder.name);
    ADVISE("Interning saves memory only where values repeat. Do not intern ids, or other text that is mostly unique.");
    return true;
}

static void judge_heap(Judge *judge) {
    const Evidence *evidence = judge->evidence;
    const HeapHolder *holder = dominant_holder(evidence);
    bool growing = holder && holder->growing;
    bool oversized = judge->facts->request ? judge->facts->request > evidence->live_bytes : heap_has_room(evidence);
    if (!oversized && blames_intern_pool(judge, evidence->live_bytes)) return;
    if (!growing && oversized)
        blame_request(judge);
    else if (!growing && holder && holder->filled)
        blame_fixed_array(judge, holder);
    else if (holder && looks_like_a_leak(holder))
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
    } else if (loaders->repeated.count && loaders->repeated.items->count >= MANY_CLASSES) {
        conclude(judge, "class-leak", kind ? kind->path : program_frame(judge->evidence),
                 FORMAT("classes are generated without end: %s like %s are alive",
                        COUNT(loaders->repeated.items->count, "class"), loaders->repeated.items->name));
        ADVISE("Generate each class once and cache it, or define them in loaders that can be dropped.");
    } else {
        conclude(judge, "too-small", NULL,
                 FORMAT("%s is too small for %s, and no loader is leaking", explain_region_name(judge->verdict.region),
                        COUNT(loaders->classes, "class")));
        ADVISE("Raise -XX:%s.", judge->verdict.region == EXPLAIN_PERMGEN ? "MaxPermSize" : "MaxMetaspaceSize");
    }
}

static void judge_permgen(Judge *judge) {
    uint64_t metadata = 0, pool = judge->evidence->intern.bytes;
    FOR_EACH (kind, judge->evidence->loaders.kinds) metadata += kind->bytes;
    bool holds_the_pool = judge->evidence->testimony->refusal.used >= metadata + pool / 2;
    if (!holds_the_pool || leaking_loaders(judge->evidence) || !blames_intern_pool(judge, pool)) judge_metaspace(judge);
}

/* The frame that the recursion was entered from, outside the JDK and outside the package tree of `inner`. */
static const char *entry_frame(const Evidence *evidence, const char *inner) {
    size_t vendor = strcspn(inner, ".") + 1;
    for (size_t i = evidence->recursion.end; i < evidence->frames.count; i++)
        if (!heap_is_library_name(evidence->frames.items[i]) && strncmp(evidence->frames.items[i], inner, vendor) != 0)
            return evidence->frames.items[i];
    return NULL;
}

/* The program's own frames come first, since those are what it can change. */
static const char *describe_cycle(Judge *judge, const Recursion *recursion) {
    enum { MOST_NAMED = 4 };
    TextList names = {0};
    FOR_EACH (frame, recursion->cycle)
        if (!heap_is_library_name(frame->name) && names.count < MOST_NAMED && frame->count >= MANY_CALLS)
            *LIST_ADD(judge->pool, names) = frame->name;
    return names.count ? text_join(judge->pool, names, recursion->regular ? " -> " : ", ")
                       : recursion->cycle.items->name;
}

static bool cycle_has(const Recursion *recursion, const char *text) {
    FOR_EACH (frame, recursion->cycle)
        if (strstr(frame->name, text)) return true;
    return false;
}

static void advise_on_jdk_cycle(Judge *judge, const Recursion *recursion) {
    if (cycle_has(recursion, "java.util.regex."))
        ADVISE("A repeated group, such as (a|b)*, takes frames for each match. Use a character class, or a possessive "
               "quantifier.");
    else if (cycle_has(recursion, ".hashCode(") || cycle_has(recursion, ".toString(") ||
             cycle_has(recursion, ".equals("))
        ADVISE("A collection seems to contain itself, directly or through another. Leave the way back out.");
    else if (cycle_has(recursion, "java.io.Object"))
        ADVISE("Serialization follows each reference by a call. Write a long chain as a list, in writeObject.");
    else
        ADVISE("The JDK recurses over what it was given there. Check that for a circle, or for nesting without end.");
}

static void blame_recursion(Judge *judge, const Recursion *recursion) {
    uint64_t rounds = recursion->regular ? recursion->cycle.items->count : recursion->depth;
    uint64_t frame = recursion->bytes / (recursion->end - recursion->first);
    const char *suspect = describe_cycle(judge, recursion), *depth = text_number(judge->pool, (int64_t)rounds);
    const char *entry = entry_frame(judge->evidence, suspect);
    bool in_jdk = heap_is_library_name(suspect), in_package = islower((unsigned char)*suspect);
    if (entry && in_package && !in_jdk) suspect = FORMAT("%s, called from %s", suspect, entry);
    if (in_jdk) {
        conclude(judge, "recursion", entry ? entry : suspect,
                 FORMAT("recursion %s levels deep inside the JDK, in %s", depth, suspect));
        advise_on_jdk_cycle(judge, recursion);
    } else if (frame >= LARGE_FRAME) {
        conclude(judge, "large-frames", suspect,
                 FORMAT("recursion with large frames: only %s levels fit, at %s a frame", depth, SIZE(frame)));
        ADVISE("A frame has room for all of its method's locals. Move those that the recursive call does not need into "
               "a method of their own.");
    } else if (recursion->subjects >= MANY_CALLS && recursion->subjects * 8 >= rounds) {
        conclude(judge, "deep-data", suspect,
                 FORMAT("recursion %s levels deep, each on a different %s", depth, recursion->subject));
        ADVISE("The data is deeper than the stack. Walk it with a loop and a stack of your "
               "own.");
    } else if (recursion->subject) {
        conclude(judge, "recursion", suspect,
                 FORMAT("recursion %s levels deep, which comes back to the same %s", depth, recursion->subject));
        ADVISE("If objects refer to each other in a circle, leave the way back out, or remember which were visited. "
               "Otherwise check the condition that should end the calls.");
    } else {
        conclude(judge, "recursion", suspect, FORMAT("recursion %s levels deep", depth));
        ADVISE("Check the condition that should end it. If the depth is right, turn it into a loop.");
    }
    ADVISE("A larger -Xss helps only if the recursion ends.");
}

static void judge_stack(Judge *judge) {
    const Recursion *recursion = &judge->evidence->recursion;
    if (recursion->cycle.count && recursion->cycle.items->count >= MANY_CALLS) {
        blame_recursion(judge, recursion);
        return;
    }
    conclude(judge, "too-small", program_frame(judge->evidence),
             FORMAT("the stack is too small for %s, and none of them repeats much", COUNT(recursion->depth, "frame")));
    ADVISE("Raise -Xss, or the stack size given to the Thread.");
}

static void judge_native(Judge *judge) {
    const ThreadSurvey *threads = &judge->evidence->threads;
    uint64_t blocks = judge->evidence->testimony->refusal.used;
    if (threads->count >= MANY_THREADS) {
        conclude(judge, "thread-leak",
                 threads->sites.count ? threads->sites.items->name : program_frame(judge->evidence),
                 FORMAT("%s are alive, and each has a stack of its own", COUNT(threads->count, "thread")));
        ADVISE("Share one pool of a fixed size, and shut down the executors that are done with.");
    } else if (blocks > judge->facts->request) {
        conclude(judge, "native-leak", program_frame(judge->evidence),
                 FORMAT("%s of native blocks have not been freed", SIZE(blocks)));
        ADVISE("No collection frees what Unsafe.allocateMemory gave. Free each block in a finally.");
    } else {
        conclude(judge, "oversized-request", program_frame(judge->evidence),
                 FORMAT("the system refused one request for %s", SIZE(judge->facts->request)));
        ADVISE("Check the size of the block or of the thread's stack, and the limits of the process (ulimit -a).");
    }
}

static void judge_no_region(Judge *judge) {
    conclude(judge, "no-region", program_frame(judge->evidence),
             "no region was full: a size is past a fixed limit, or code threw the error itself");
    ADVISE("More memory does not help. Read the error's message, and check the size that is asked for there.");
}

static void judge_direct(Judge *judge) {
    const DirectSurvey *direct = &judge->evidence->direct;
    const Holder *holder = direct->holders.items;
    if (direct->dead_bytes > direct->live_bytes) {
        conclude(judge, "uncollected-buffers", direct->dead_sites.count ? direct->dead_sites.items->name : NULL,
                 FORMAT("%s of direct memory is in dead buffers that wait for a collection", SIZE(direct->dead_bytes)));
        ADVISE("Only a collection frees a direct buffer. Remove -XX:+DisableExplicitGC if it is set, or reuse the "
               "buffers.");
    } else if (holder && judge->facts->request <= direct->live_bytes) {
        blame_holder(
            judge, "direct-leak", holder,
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
    if (holder && looks_like_a_leak(holder))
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

/* A fault that Spillway made is never the program's. */
static bool blames_spillway(Judge *judge) {
    const Refusal *refusal = &judge->evidence->testimony->refusal;
    const char *region = explain_region_name(judge->verdict.region ? judge->verdict.region : EXPLAIN_HEAP);
    uint64_t ballast = evidence_ballast(judge->evidence, judge->verdict.region);
    if (refusal->injected)
        conclude(judge, "injected", NULL,
                 FORMAT("Spillway refused this request for %s memory, as the case asks", region));
    else if (ballast)
        conclude(judge, "ballast", NULL,
                 FORMAT("Spillway filled the %s region with %s of ballast", region, SIZE(ballast)));
    else if (refusal->region == EXPLAIN_STACK && refusal->in_agent && judge->facts->may_have_ballast)
        conclude(judge, "ballast", NULL, "Spillway filled the stack with a recursion of its own");
    return judge->verdict.cause;
}

Verdict verdict_reach(Pool *pool, const Evidence *evidence, const ExplainFacts *facts) {
    static void (*const judges[EXPLAIN_REGION_COUNT])(Judge *) = {
        [EXPLAIN_UNKNOWN] = judge_snapshot, [EXPLAIN_HEAP] = judge_heap,       [EXPLAIN_METASPACE] = judge_metaspace,
        [EXPLAIN_DIRECT] = judge_direct,    [EXPLAIN_PERMGEN] = judge_permgen, [EXPLAIN_STACK] = judge_stack,
        [EXPLAIN_NATIVE] = judge_native,    [EXPLAIN_NONE] = judge_no_region};
    Judge *judge = &(Judge){pool, evidence, facts, {.region = facts->region ? facts->region : infer_region(evidence)}};
    judge->verdict.injected = blames_spillway(judge);
    if (!judge->verdict.injected) judges[judge->verdict.region](judge);
    return judge->verdict;
}
