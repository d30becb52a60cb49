/* judge.h: what the rules share. Each judge_REGION tries its rules of thumb in order, and concludes with the first that
 * fits. docs/explain.md lists them. */
#pragma once

#include "explain/rules/verdict.h"
#include "explain/wording.h"

enum {
    DOMINANT_PERCENT = 40, /* of a region, for one thing to be the suspect */
    MANY_LOADERS = 20,
};

typedef struct {
    Pool *pool;
    const Evidence *evidence;
    const ExplainFacts *facts;
    Verdict verdict;
} Judge;

#define WORDING_POOL (judge->pool)
#define ADVISE(...) (*LIST_ADD(judge->pool, judge->verdict.advice) = FORMAT(__VA_ARGS__))

void judge_conclude(Judge *judge, const char *suspect, const char *summary);
void judge_blame_holder(Judge *judge, const Holder *holder, const char *summary);
bool judge_reaches(uint64_t part, unsigned percent, uint64_t whole);
const char *judge_program_frame(const Evidence *evidence); /* the innermost; or else the JDK's, or NULL */

/* judge_heap.c */
void judge_heap(Judge *judge);
void judge_snapshot(Judge *judge); /* of a heap in which no error was under way */
bool judge_heap_has_room(const Evidence *evidence);
bool judge_blames_intern_pool(Judge *judge, uint64_t region_bytes);

/* judge_classes.c */
void judge_metaspace(Judge *judge);
void judge_permgen(Judge *judge);
const LoaderKind *judge_leaking_loaders(const Evidence *evidence);

/* judge_stack.c */
void judge_stack(Judge *judge);

/* judge_off_heap.c */
void judge_direct(Judge *judge);
void judge_native(Judge *judge);
