/* evidence.h: all that a dump shows, before any judgement. */
#pragma once

#include "explain/analysis/growth.h"
#include "explain/analysis/loaders.h"
#include "explain/analysis/recursion.h"
#include "explain/explain.h"

typedef struct {
    uint64_t limit; /* 0 if unknown */
    uint64_t live, live_bytes, dead, dead_bytes, ballast_bytes;
    HolderList holders;
    ShareList dead_sites;
} DirectSurvey;

typedef struct {
    uint64_t count, bytes;
    ShareList sites; /* that interned them, the largest first */
} InternSurvey;

typedef struct {
    uint64_t count;
    ShareList sites; /* that created them, the commonest first */
} ThreadSurvey;

typedef struct {
    const char *thread; /* that met the error; NULL if the dump was not written for one */
    TextList frames;
    uint64_t heap_limit; /* 0 if unknown */
    uint64_t live_objects, live_bytes, ballast_bytes, unreachable_bytes;
    LIST(HeapHolder) holders;
    LoaderSurvey loaders;
    DirectSurvey direct;
    InternSurvey intern;
    ThreadSurvey threads;
    Recursion recursion; /* only for the stack */
    const Testimony *testimony;
} Evidence;

/* The ballast in a region, in bytes. */
uint64_t evidence_ballast(const Evidence *evidence, ExplainRegion region);

/* The result borrows text from `heap`. */
Evidence evidence_gather(Pool *pool, Heap *heap, const ExplainFacts *facts);
