/* evidence.h: all that a dump shows, before any judgement. */
#pragma once

#include "explain/explain.h"
#include "explain/holders.h"
#include "explain/loaders.h"
#include "explain/recursion.h"

typedef enum {
    TREND_UNCLEAR,
    TREND_SETTLED, /* next to nothing in it is from the last quarter of the run */
    TREND_STEADY,  /* it has gained in most phases, up to the end */
} Trend;

typedef struct {
    Holder holder;
    Trend trend;
    uint64_t retained;
    const char *sharer;      /* set if most of it is held another way too */
    bool on_stack;           /* only a running method holds it */
    bool by_jni;             /* JNI global references hold it */
    bool growing;            /* the error arose while the JDK enlarged it */
    uint64_t members;        /* how many structures alike it stands for, such as one in each thread */
    uint64_t filled, length; /* if it is an array of objects that is still being filled */
} HeapHolder;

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
