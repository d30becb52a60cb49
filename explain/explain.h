/* explain.h: says what filled a region, who holds it and what to change, from a heap dump in the HPROF format.
 * The data flow one way: dump/ reads the file into a graph, analysis/ gathers evidence from it, rules/ reach a
 * verdict, and explain.c writes that as text.
 * Spillway's VM puts what else it knows into the dump: see dump/testimony.h. */
#pragma once

#include "reports/pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    EXPLAIN_UNKNOWN,
    EXPLAIN_HEAP,
    EXPLAIN_METASPACE,
    EXPLAIN_DIRECT,
    EXPLAIN_PERMGEN,
    EXPLAIN_STACK,
    EXPLAIN_NATIVE,
    EXPLAIN_NONE,
    EXPLAIN_REGION_COUNT
} ExplainRegion;

/* What a dump does not record. Zero means unknown. */
typedef struct {
    ExplainRegion region;    /* that refused */
    uint64_t limit;          /* of that region, or of the heap */
    uint64_t request;        /* the bytes that were refused */
    const uint64_t *ballast; /* the distinct addresses of the objects that hold Spillway's own ballast */
    size_t ballast_count;
    bool may_have_ballast; /* Spillway's agent laid some, and the dump's testimony tells which objects hold it */
} ExplainFacts;

typedef struct {
    const char *problem; /* why the dump could not be read; the rest is then NULL */
    const char *summary; /* the cause, as a sentence that is safe to print */
    const char *suspect; /* a path or a frame; may be NULL */
    const char *text;    /* the whole diagnosis, safe to print */
} Explanation;

/* By its name in case files, in any letter case. EXPLAIN_UNKNOWN for any other text, and for NULL. */
ExplainRegion explain_region_named(const char *name);
const char *explain_region_name(ExplainRegion region);

Explanation explain_dump(Pool *pool, const char *path, const ExplainFacts *given);
