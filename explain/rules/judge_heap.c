/* judge_heap.c: tells a leak from one oversized request, an intern flood, and a heap that is just too small. */
#include "explain/rules/judge.h"

#include <string.h>

#define ON_RAISING_THE_LIMIT \
    "If it has no bound, a larger -Xmx only delays the error. If all of it is needed, raise -Xmx."
#define LARGEST_ESTIMATE 1e18 /* what still fits a size */

enum {
    NOTABLE_PERCENT = 10,
    ROOMY_PERCENT = 40, /* of the limit; G1 can be full at 45, when each array wastes half a region */
    MANY_OBJECTS = 4,
    SMALL_HOLDER = 1 << 20, /* the JDK's own start-up structures stay below this */
};

static bool at_error(const Judge *judge) { return judge->evidence->thread || judge->facts->region; }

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
    return bytes >= SMALL_HOLDER && judge_reaches(bytes, NOTABLE_PERCENT, evidence->live_bytes) &&
           judge_reaches(bytes, DOMINANT_PERCENT,
                         evidence->live_bytes - (settled < evidence->live_bytes ? settled : 0));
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

static void advise_on_leak(Judge *judge, const HeapHolder *holder) {
    const char *path = holder->holder.path;
    if (strstr(path, "Finalizer"))
        ADVISE("These objects wait for finalize(), which runs on one thread and has fallen behind. Close them "
               "explicitly, and drop finalize().");
    else if (strstr(path, ".threadLocals"))
        ADVISE("A ThreadLocal's value lives as long as its thread. Call remove() in a finally block when the work is "
               "done.");
    else if (strstr(path, "ScheduledFutureTask"))
        ADVISE("A scheduled task stays queued until it is due, even if it was cancelled. Call "
               "setRemoveOnCancelPolicy(true), or schedule fewer.");
    else if (strstr(path, "WeakHashMap"))
        ADVISE("A WeakHashMap drops an entry only when nothing holds its key. See whether the values refer to their "
               "keys.");
    else if (strstr(path, "ObjectOutputStream.") || strstr(path, "ObjectInputStream."))
        ADVISE("An object stream remembers all that has passed through it. Have the writer call reset() now and then.");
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
    ADVISE(ON_RAISING_THE_LIMIT);
}

static void blame_leak(Judge *judge, const HeapHolder *holder) {
    judge_blame_holder(judge, &holder->holder,
                       FORMAT("%s: one structure holds %s of the %s that is live%s",
                              at_error(judge) ? "a leak" : "a possible leak", SIZE(holder->holder.bytes),
                              SIZE(judge->evidence->live_bytes),
                              holder->growing ? ", and the error arose as it grew again" : ""));
    advise_on_leak(judge, holder);
    if (!at_error(judge)) ADVISE("One dump cannot show growth. Take another later, and see whether this is larger.");
}

/* Structures that grow side by side, such as several indexes of one thing, may each stay below the mark. */
static bool blames_leaks_together(Judge *judge) {
    const Holder *largest = NULL;
    uint64_t count = 0, bytes = 0;
    FOR_EACH (entry, judge->evidence->holders) {
        if (entry->trend != TREND_STEADY || entry->filled || !has_many_objects(entry)) continue;
        if (!largest) largest = &entry->holder;
        count++;
        bytes += entry->holder.bytes;
    }
    if (count < 2 || !judge_reaches(bytes, DOMINANT_PERCENT, judge->evidence->live_bytes)) return false;
    judge_blame_holder(judge, largest,
                       FORMAT("a leak: %s that grew steadily hold %s of the %s that is live", COUNT(count, "structure"),
                              SIZE(bytes), SIZE(judge->evidence->live_bytes)));
    ADVISE("The suspect is only the largest. Remove entries from each of them when they are done with.");
    ADVISE(ON_RAISING_THE_LIMIT);
    return true;
}

static void blame_request(Judge *judge) {
    const Evidence *evidence = judge->evidence;
    const char *request = judge->facts->request ? FORMAT(" for %s", SIZE(judge->facts->request)) : "";
    const char *limit = evidence->heap_limit ? FORMAT(" of %s", SIZE(evidence->heap_limit)) : "";
    judge_conclude(judge, judge_program_frame(evidence),
                   FORMAT("one oversized request%s: only %s%s is live", request, SIZE(evidence->live_bytes), limit));
    ADVISE("Check the size that is asked for there: it may come from unchecked input or an overflow.");
    ADVISE("If it is right, work in smaller pieces, or raise -Xmx well above it, since an array needs one unbroken "
           "space.");
}

static void blame_fixed_array(Judge *judge, const HeapHolder *holder) {
    uint64_t others = judge->evidence->live_bytes - holder->holder.bytes;
    double whole = (double)holder->holder.bytes / (double)holder->filled * (double)holder->length + (double)others;
    judge_blame_holder(judge, &holder->holder,
                       FORMAT("the heap is too small: an array of fixed length has %s of its %s filled",
                              NUMBER(holder->filled), COUNT(holder->length, "element")));
    ADVISE("With all of them filled, about %s would be live. Set -Xmx well above that, or keep less at once.",
           SIZE(whole < LARGEST_ESTIMATE ? whole : LARGEST_ESTIMATE));
}

static void blame_size(Judge *judge, const HeapHolder *holder) {
    const Evidence *evidence = judge->evidence;
    judge_conclude(judge, evidence->holders.count ? evidence->holders.items->holder.path : NULL,
                   FORMAT("the heap is too small: %s is live, and %s", SIZE(evidence->live_bytes),
                          !holder                    ? "no one structure holds most of it"
                          : has_many_objects(holder) ? "its largest holder has stopped growing"
                                                     : "most of it is in a few large objects"));
    ADVISE("Raise -Xmx, to twice the size for a start. If that fills too, see which of the holders has grown.");
}

bool judge_heap_has_room(const Evidence *evidence) {
    if (!evidence->heap_limit) return evidence->live_bytes < 4 * SMALL_HOLDER;
    return !judge_reaches(evidence->live_bytes, ROOMY_PERCENT, evidence->heap_limit);
}

bool judge_blames_intern_pool(Judge *judge, uint64_t region_bytes) {
    const InternSurvey *pool = &judge->evidence->intern;
    if (!pool->sites.count || pool->bytes < SMALL_HOLDER || !judge_reaches(pool->bytes, DOMINANT_PERCENT, region_bytes))
        return false;
    judge_conclude(judge, pool->sites.items->name,
                   FORMAT("an intern flood: %s take %s, and the program still holds them",
                          COUNT(pool->count, "interned string"), SIZE(pool->bytes)));
    if (judge->evidence->holders.count)
        ADVISE("The pool lets go of a string that nothing else holds. These are held by %s: drop them there.",
               judge->evidence->holders.items->holder.name);
    ADVISE("Interning saves memory only where values repeat. Do not intern ids, or other text that is mostly unique.");
    return true;
}

void judge_heap(Judge *judge) {
    const Evidence *evidence = judge->evidence;
    const HeapHolder *holder = dominant_holder(evidence);
    bool growing = holder && holder->growing;
    bool oversized =
        judge->facts->request ? judge->facts->request > evidence->live_bytes : judge_heap_has_room(evidence);
    if (!oversized && judge_blames_intern_pool(judge, evidence->live_bytes)) return;
    if (!growing && oversized)
        blame_request(judge);
    else if (!growing && holder && holder->filled)
        blame_fixed_array(judge, holder);
    else if (holder && looks_like_a_leak(holder))
        blame_leak(judge, holder);
    else if (!blames_leaks_together(judge))
        blame_size(judge, holder);
}

void judge_snapshot(Judge *judge) {
    const HeapHolder *holder = dominant_holder(judge->evidence);
    if (holder && looks_like_a_leak(holder))
        blame_leak(judge, holder);
    else
        judge_conclude(judge, NULL, "no error was under way, and no structure stands out as a leak");
}
