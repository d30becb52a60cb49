/* explain.c: the diagnosis as text: the verdict first, then the evidence, then the advice. */
#include "explain/explain.h"

#include "explain/dump/hprof.h"
#include "explain/rules/verdict.h"
#include "explain/wording.h"

#include <fnmatch.h>

typedef struct {
    Pool *pool;
    const ExplainFacts *facts;
    const Evidence *evidence;
    TextList lines;
} Page;

#define WORDING_POOL (page->pool)
#define LINE(...) add_line(page, FORMAT(__VA_ARGS__))
#define UNDER_HOLDER "                  "

static void add_line(Page *page, const char *line) {
    *LIST_ADD(page->pool, page->lines) = text_as(page->pool, line, TEXT_LINE);
}

static void add_heading(Page *page, const char *title) {
    add_line(page, "");
    add_line(page, title);
}

static const char *of_limit(Page *page, uint64_t limit) {
    return limit ? FORMAT(", limit %s", SIZE(limit)) : ", limit unknown";
}

/* Spillway's VM wraps these methods, in frames that no stack trace shows. */
static bool is_gate(const char *frame) { return fnmatch("java.nio.Bits.*(Native Method)", frame, 0) == 0; }

static void add_error(Page *page) {
    enum { LEAST_FRAMES = 3, MOST_FRAMES = 12 };
    const TextList *frames = &page->evidence->frames;
    LINE("error:     %s in %s", page->facts->region == EXPLAIN_STACK ? "StackOverflowError" : "OutOfMemoryError",
         page->evidence->thread);
    if (page->evidence->recursion.cycle.count) return;
    bool in_program = false;
    for (size_t i = 0; i < frames->count && i < (in_program ? LEAST_FRAMES : MOST_FRAMES); i++) {
        if (!is_gate(frames->items[i])) LINE("             at %s", frames->items[i]);
        in_program |= !heap_is_library_name(frames->items[i]);
    }
}

static void add_region(Page *page, ExplainRegion region) {
    const ExplainFacts *facts = page->facts;
    uint64_t used = page->evidence->testimony->refusal.used;
    LINE("region:    %s%s%s%s", explain_region_name(region), facts->region ? "" : " (inferred from the dump)",
         used ? FORMAT(", %s used", SIZE(used)) : "",
         facts->limit && facts->region ? of_limit(page, facts->limit) : "");
    if (facts->request) LINE("refused:   %s", SIZE(facts->request));
    uint64_t ballast = evidence_ballast(page->evidence, region);
    if (ballast) LINE("ballast:   %s, which is Spillway's and not the program's", SIZE(ballast));
}

/* A leak shows as a floor that rises from one collection to the next. */
static void add_growth(Page *page) {
    enum { MOST_SHOWN = 6 };
    const Testimony *testimony = page->evidence->testimony;
    size_t count = testimony->heap_history.count, shown = count < MOST_SHOWN ? count : MOST_SHOWN;
    if (count < 2) return;
    TextList sizes = {0};
    for (size_t i = 0; i < shown; i++)
        *LIST_ADD(page->pool, sizes) = SIZE(testimony->heap_history.items[i * (count - 1) / (shown - 1)]);
    LINE("growth:    %s, over %s; %s allocated in all", text_join(page->pool, sizes, " -> "),
         COUNT(count, "collection"), SIZE(testimony->allocated));
}

static void add_heap_use(Page *page) {
    const Evidence *evidence = page->evidence;
    LINE("heap:      %s live in %s%s", SIZE(evidence->live_bytes), COUNT(evidence->live_objects, "object"),
         of_limit(page, evidence->heap_limit));
    if (evidence->unreachable_bytes > evidence->live_bytes / 10)
        LINE("           %s more is garbage, or held only by weak or soft references",
             SIZE(evidence->unreachable_bytes));
}

static void add_verdict(Page *page, const Verdict *verdict) {
    LINE("cause:     %s", verdict->summary);
    if (verdict->suspect) LINE("suspect:   %s", verdict->suspect);
    if (verdict->site) LINE("allocated: %s", verdict->site);
    if (verdict->region) add_region(page, verdict->region);
    if (verdict->region <= EXPLAIN_HEAP || !page->evidence->testimony->given) add_heap_use(page);
    if (verdict->region == EXPLAIN_HEAP && !verdict->injected && page->facts->request <= page->evidence->live_bytes)
        add_growth(page);
    if (page->evidence->thread) add_error(page);
}

static void add_sites(Page *page, ShareList sites) {
    FOR_EACH (site, sites)
        if (site->bytes >= sites.items->bytes / 100)
            LINE(UNDER_HOLDER "%s allocated at %s", SIZE(site->bytes), site->name);
}

static void add_holder(Page *page, const Holder *holder, uint64_t total) {
    LINE("  %9s %3.0f%%  %s", SIZE(holder->bytes), 100.0 * (double)holder->bytes / (double)total, holder->path);
    TextList contents = {0};
    FOR_EACH (share, holder->contents)
        if (share->bytes >= holder->bytes / 1000 || share->count > 1)
            *LIST_ADD(page->pool, contents) =
                FORMAT("%s %s (%s)", NUMBER(share->count), share->name, SIZE(share->bytes));
    LINE(UNDER_HOLDER "holds %s", text_join(page->pool, contents, ", "));
    add_sites(page, holder->sites);
}

static void add_heap(Page *page) {
    if (page->evidence->holders.count) add_heading(page, "Largest holders of the heap");
    FOR_EACH (entry, page->evidence->holders) {
        add_holder(page, &entry->holder, page->evidence->live_bytes);
        if (entry->trend == TREND_STEADY) LINE(UNDER_HOLDER "grew steadily, up to the end");
        if (entry->trend == TREND_SETTLED) LINE(UNDER_HOLDER "had stopped growing");
        LINE(UNDER_HOLDER "retains %s%s%s", SIZE(entry->retained), entry->sharer ? "; the rest is also held by " : "",
             entry->sharer ? entry->sharer : "");
    }
}

static void add_loaders(Page *page) {
    const LoaderSurvey *survey = &page->evidence->loaders;
    add_heading(page, FORMAT("Class loaders, with %s in all", COUNT(survey->classes, "class")));
    FOR_EACH (kind, survey->kinds) {
        LINE("  %14s  %s%s%s%s", COUNT(kind->classes, "class"), kind->name,
             kind->bytes ? FORMAT(", %s", SIZE(kind->bytes)) : "",
             kind->live == 1 ? "" : FORMAT(", %s", COUNT(kind->live, "live loader")),
             kind->dead ? FORMAT(", %s", COUNT(kind->dead, "dead loader")) : "");
        if (kind->path) LINE(UNDER_HOLDER "retains %s of heap; kept alive by %s", SIZE(kind->heap_bytes), kind->path);
    }
    FOR_EACH (family, survey->repeated) LINE("  defined %s: %s", COUNT(family->count, "time"), family->name);
}

static void add_direct(Page *page) {
    const DirectSurvey *survey = &page->evidence->direct;
    if (!survey->live && !survey->dead) return;
    add_heading(page, FORMAT("Direct memory: %s in %s%s", SIZE(survey->live_bytes), COUNT(survey->live, "live buffer"),
                             of_limit(page, survey->limit)));
    FOR_EACH (holder, survey->holders) add_holder(page, holder, survey->live_bytes);
    if (survey->dead)
        LINE("  %9s       in %s, waiting for a collection", SIZE(survey->dead_bytes),
             COUNT(survey->dead, "dead buffer"));
    add_sites(page, survey->dead_sites);
}

static void add_intern_pool(Page *page) {
    enum { LEAST_SHOWN = 256 * 1024 };
    const InternSurvey *pool = &page->evidence->intern;
    uint64_t used = page->evidence->testimony->refusal.used;
    if (pool->bytes < LEAST_SHOWN || pool->bytes > used) return;
    add_heading(page, FORMAT("Intern pool: %s in %s, which is %.0f%% of the %s in use", SIZE(pool->bytes),
                             COUNT(pool->count, "string"), 100.0 * (double)pool->bytes / (double)used,
                             explain_region_name(page->facts->region)));
    FOR_EACH (site, pool->sites)
        if (site->bytes >= pool->bytes / 100)
            LINE("  %9s in %s interned at %s", SIZE(site->bytes), COUNT(site->count, "string"), site->name);
}

static void add_frames(Page *page, size_t first, size_t end) {
    enum { MOST_SHOWN = 4 };
    if (end - first > MOST_SHOWN) {
        LINE("  ... %s", COUNT(end - first - MOST_SHOWN, "more frame"));
        first = end - MOST_SHOWN;
    }
    while (first < end) LINE("  at %s", page->evidence->frames.items[first++]);
}

static void add_stack(Page *page) {
    enum { MOST_SHOWN = 16 };
    const Recursion *recursion = &page->evidence->recursion;
    const Refusal *refusal = &page->evidence->testimony->refusal;
    if (!recursion->cycle.count) return;
    add_heading(page, FORMAT("The stack of %s: %s, the innermost first", page->evidence->thread,
                             COUNT(recursion->depth, "frame")));
    if (refusal->in_native_stack)
        LINE("  Its Java frames still had room: the native stack, which each call through native code uses too, ran "
             "out.");
    add_frames(page, 0, recursion->first);
    LINE("  %s, %s in all:",
         recursion->regular ? FORMAT("a cycle of %s", COUNT(recursion->cycle.count, "frame"))
                            : "no one cycle; the commonest frames",
         SIZE(recursion->bytes));
    for (size_t i = 0; i < recursion->cycle.count && i < MOST_SHOWN; i++) {
        const Share *frame = &recursion->cycle.items[recursion->regular ? recursion->cycle.count - 1 - i : i];
        LINE("  %10s x %-9s %s", NUMBER(frame->count), SIZE(frame->bytes), frame->name);
    }
    if (recursion->cycle.count > MOST_SHOWN) LINE("    ... and %zu more", recursion->cycle.count - MOST_SHOWN);
    add_frames(page, recursion->end, recursion->depth);
}

static void add_threads(Page *page) {
    const ThreadSurvey *threads = &page->evidence->threads;
    add_heading(page, FORMAT("Threads: %s alive", NUMBER(threads->count)));
    FOR_EACH (site, threads->sites)
        if (!heap_is_library_name(site->name)) LINE("  %9s created at %s", NUMBER(site->count), site->name);
}

typedef void (*Section)(Page *);

/* With the VM's word for the region, the others are left out. */
static void add_sections(Page *page, ExplainRegion region) {
    static const Section sections[EXPLAIN_REGION_COUNT][4] = {
        [EXPLAIN_HEAP] = {add_intern_pool, add_heap},
        [EXPLAIN_METASPACE] = {add_loaders},
        [EXPLAIN_DIRECT] = {add_direct},
        [EXPLAIN_PERMGEN] = {add_intern_pool, add_loaders, add_heap},
        [EXPLAIN_STACK] = {add_stack},
        [EXPLAIN_NATIVE] = {add_threads}};
    for (const Section *section = sections[region]; *section; section++) (*section)(page);
}

static const char *write_page(Page *page, const Verdict *verdict) {
    add_verdict(page, verdict);
    if (!verdict->injected || verdict->region != EXPLAIN_STACK) add_sections(page, verdict->region);
    bool certain = page->evidence->testimony->given && page->facts->region;
    for (ExplainRegion region = EXPLAIN_HEAP; !certain && region <= EXPLAIN_DIRECT; region++)
        if (region != verdict->region) add_sections(page, region);
    if (verdict->advice.count) add_heading(page, "Advice");
    FOR_EACH (advice, verdict->advice) LINE("  - %s", *advice);
    return text_join(page->pool, page->lines, "\n");
}

Explanation explain_dump(Pool *pool, const char *path, const ExplainFacts *given) {
    Heap heap = {0};
    Explanation explanation = {.problem = pool_copy(pool, hprof_read(&heap, path))};
    if (!explanation.problem) {
        ExplainFacts facts = testimony_complete(&heap.testimony, *given);
        Evidence evidence = evidence_gather(pool, &heap, &facts);
        Verdict verdict = verdict_reach(pool, &evidence, &facts);
        explanation.summary = text_as(pool, verdict.summary, TEXT_LINE);
        explanation.suspect = pool_copy(pool, verdict.suspect);
        explanation.text = write_page(&(Page){pool, &facts, &evidence, {0}}, &verdict);
    }
    heap_free(&heap);
    return explanation;
}
