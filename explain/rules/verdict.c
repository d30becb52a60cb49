/* verdict.c: settles which region ran out, and whether Spillway caused that. The region's own rules do the rest. */
#include "explain/rules/verdict.h"

#include "explain/rules/judge.h"

#include <string.h>

enum { FULL_PERCENT = 70 };

static void judge_no_region(Judge *judge) {
    judge_conclude(judge, judge_program_frame(judge->evidence),
                   "no region was full: a size is past a fixed limit, or code threw the error itself");
    ADVISE("More memory does not help. Read the error's message, and check the size that is asked for there.");
}

static bool defines_a_class(const Evidence *evidence) {
    static const char *const natives[] = {".defineClass", ".defineAnonymousClass", ".forName0(",
                                          ".findBootstrapClass("};
    for (size_t i = 0; evidence->frames.count && i < sizeof natives / sizeof *natives; i++)
        if (strstr(evidence->frames.items[0], natives[i])) return true;
    return false;
}

static bool classes_abound(const Evidence *evidence) {
    const LoaderSurvey *loaders = &evidence->loaders;
    const LoaderKind *kind = judge_leaking_loaders(evidence);
    return kind && judge_reaches(kind->classes, DOMINANT_PERCENT, loaders->classes) && loaders->repeated.count &&
           loaders->repeated.items->count >= MANY_LOADERS;
}

static bool is_full(uint64_t used, uint64_t limit) { return limit && judge_reaches(used, FULL_PERCENT, limit); }

/* HotSpot writes a dump for the heap and for metaspace, and does not say which. */
static ExplainRegion infer_region_of_error(const Evidence *evidence) {
    if (is_full(evidence->live_bytes, evidence->heap_limit)) return EXPLAIN_HEAP;
    if (defines_a_class(evidence)) return EXPLAIN_METASPACE;
    return classes_abound(evidence) && judge_heap_has_room(evidence) ? EXPLAIN_METASPACE : EXPLAIN_HEAP;
}

static ExplainRegion infer_region(const Evidence *evidence) {
    const DirectSurvey *direct = &evidence->direct;
    if (evidence->thread) return infer_region_of_error(evidence);
    if (is_full(direct->live_bytes + direct->dead_bytes, direct->limit)) return EXPLAIN_DIRECT;
    if (is_full(evidence->live_bytes, evidence->heap_limit)) return EXPLAIN_UNKNOWN;
    return classes_abound(evidence) ? EXPLAIN_METASPACE : EXPLAIN_UNKNOWN;
}

/* A fault that Spillway made is never the program's. */
static bool blames_spillway(Judge *judge) {
    const Refusal *refusal = &judge->evidence->testimony->refusal;
    const char *region = explain_region_name(judge->verdict.region ? judge->verdict.region : EXPLAIN_HEAP);
    uint64_t ballast = evidence_ballast(judge->evidence, judge->verdict.region);
    if (refusal->injected)
        judge_conclude(judge, NULL, FORMAT("Spillway refused this request for %s memory, as the case asks", region));
    else if (ballast)
        judge_conclude(judge, NULL, FORMAT("Spillway filled the %s region with %s of ballast", region, SIZE(ballast)));
    else if (refusal->region == EXPLAIN_STACK && refusal->in_agent && judge->facts->may_have_ballast)
        judge_conclude(judge, NULL, "Spillway filled the stack with a recursion of its own");
    return judge->verdict.summary;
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
