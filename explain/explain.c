/* explain.c: the diagnosis as text: the verdict first, then the evidence, then the advice. */
#include "explain/explain.h"

#include "explain/hprof.h"
#include "explain/verdict.h"
#include "reports/text.h"

const char *const explain_region_names[EXPLAIN_REGION_COUNT] = {"unknown", "heap", "metaspace", "direct"};

typedef struct {
    Pool *pool;
    const Evidence *evidence;
    TextList lines;
} Page;

#define FORMAT(...) pool_format(page->pool, __VA_ARGS__)
#define LINE(...) add_line(page, FORMAT(__VA_ARGS__))
#define SIZE(bytes) text_size(page->pool, (int64_t)(bytes))
#define COUNT(count, noun) text_count(page->pool, (int64_t)(count), noun)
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

static void add_error(Page *page) {
    enum { LEAST_FRAMES = 3, MOST_FRAMES = 12 };
    const TextList *frames = &page->evidence->frames;
    LINE("error:     OutOfMemoryError in %s", page->evidence->thread);
    bool in_program = false;
    for (size_t i = 0; i < frames->count && i < (in_program ? LEAST_FRAMES : MOST_FRAMES); i++) {
        LINE("             at %s", frames->items[i]);
        in_program |= !heap_is_library_name(frames->items[i]);
    }
}

static void add_verdict(Page *page, const Verdict *verdict, const ExplainFacts *facts) {
    const Evidence *evidence = page->evidence;
    LINE("cause:     %s", verdict->summary);
    if (verdict->suspect) LINE("suspect:   %s", verdict->suspect);
    if (verdict->region)
        LINE("region:    %s%s%s", explain_region_names[verdict->region],
             facts->region ? "" : " (inferred from the dump)",
             facts->limit && facts->region == EXPLAIN_METASPACE ? of_limit(page, facts->limit) : "");
    if (facts->request) LINE("refused:   %s", SIZE(facts->request));
    LINE("heap:      %s live in %s%s", SIZE(evidence->live_bytes), COUNT(evidence->live_objects, "object"),
         of_limit(page, evidence->heap_limit));
    if (evidence->unreachable_bytes > evidence->live_bytes / 10)
        LINE("           %s more is garbage, or held only by weak or soft references",
             SIZE(evidence->unreachable_bytes));
    if (evidence->ballast_bytes)
        LINE("ballast:   %s, which is Spillway's and not the program's", SIZE(evidence->ballast_bytes));
    if (evidence->thread) add_error(page);
}

static void add_holder(Page *page, const Holder *holder, uint64_t total) {
    LINE("  %9s %3.0f%%  %s", SIZE(holder->bytes), 100.0 * (double)holder->bytes / (double)total, holder->path);
    TextList contents = {0};
    FOR_EACH (share, holder->contents)
        if (share->bytes >= holder->bytes / 1000 || share->count > 1)
            *LIST_ADD(page->pool, contents) =
                FORMAT("%s %s (%s)", text_number(page->pool, (int64_t)share->count), share->name, SIZE(share->bytes));
    LINE(UNDER_HOLDER "holds %s", text_join(page->pool, contents, ", "));
    FOR_EACH (site, holder->sites) LINE(UNDER_HOLDER "%s allocated at %s", SIZE(site->bytes), site->name);
}

static void add_heap(Page *page) {
    if (page->evidence->holders.count) add_heading(page, "Largest holders of the heap");
    FOR_EACH (entry, page->evidence->holders) {
        add_holder(page, &entry->holder, page->evidence->live_bytes);
        LINE(UNDER_HOLDER "retains %s%s%s", SIZE(entry->retained), entry->sharer ? "; the rest is also held by " : "",
             entry->sharer ? entry->sharer : "");
    }
}

static void add_loaders(Page *page) {
    const LoaderSurvey *survey = &page->evidence->loaders;
    add_heading(page, FORMAT("Class loaders, with %s in all", COUNT(survey->classes, "class")));
    FOR_EACH (kind, survey->kinds) {
        LINE("  %14s  %s%s%s", COUNT(kind->classes, "class"), kind->name,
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
}

static const char *write_page(Page *page, const Verdict *verdict, const ExplainFacts *facts) {
    static void (*const sections[EXPLAIN_REGION_COUNT])(Page *) = {
        [EXPLAIN_HEAP] = add_heap, [EXPLAIN_METASPACE] = add_loaders, [EXPLAIN_DIRECT] = add_direct};
    add_verdict(page, verdict, facts);
    if (verdict->region) sections[verdict->region](page);
    for (ExplainRegion region = EXPLAIN_HEAP; region < EXPLAIN_REGION_COUNT; region++)
        if (region != verdict->region) sections[region](page);
    if (verdict->advice.count) add_heading(page, "Advice");
    FOR_EACH (advice, verdict->advice) LINE("  - %s", *advice);
    return text_join(page->pool, page->lines, "\n");
}

Explanation explain_dump(Pool *pool, const char *path, const ExplainFacts *facts) {
    Heap heap = {0};
    Explanation explanation = {.problem = pool_copy(pool, hprof_read(&heap, path))};
    if (!explanation.problem) {
        Evidence evidence = evidence_gather(pool, &heap, facts);
        Verdict verdict = verdict_reach(pool, &evidence, facts);
        explanation.cause = verdict.cause;
        explanation.suspect = pool_copy(pool, verdict.suspect);
        explanation.text = write_page(&(Page){pool, &evidence, {0}}, &verdict, facts);
    }
    heap_free(&heap);
    return explanation;
}
