/* explain.h: says what filled a region, who holds it and what to change, from a heap dump in the HPROF format.
 * The data flow one way: hprof (the file), heap (a graph), ownership, evidence, verdict, and then text.
 * A VM that knows more passes ExplainFacts. To have allocation sites shown, it gives each object in the dump the serial
 * number of a stack trace, as the format provides. */
#pragma once

#include "reports/pool.h"

#include <stdint.h>

typedef enum { EXPLAIN_UNKNOWN, EXPLAIN_HEAP, EXPLAIN_METASPACE, EXPLAIN_DIRECT, EXPLAIN_REGION_COUNT } ExplainRegion;

/* What a dump does not record. Zero means unknown. */
typedef struct {
    ExplainRegion region;    /* that refused */
    uint64_t limit;          /* of that region, or of the heap */
    uint64_t request;        /* the bytes that were refused */
    const uint64_t *ballast; /* the distinct addresses of the objects that hold Spillway's own ballast */
    size_t ballast_count;
} ExplainFacts;

typedef struct {
    const char *problem; /* why the dump could not be read; the rest is then NULL */
    const char *cause;   /* one word for programs: see docs/explain.md */
    const char *suspect; /* a path or a frame; may be NULL */
    const char *text;    /* the whole diagnosis, safe to print */
} Explanation;

extern const char *const explain_region_names[EXPLAIN_REGION_COUNT];

Explanation explain_dump(Pool *pool, const char *path, const ExplainFacts *facts);
