/* testimony.h: what Spillway's VM adds to its heap dumps. For any other dump it stays zeroed. */
#pragma once

#include "explain/explain.h"

#include <stdbool.h>

typedef struct {
    const char *name; /* of a type, or a site */
    uint64_t count, bytes;
} Share;
typedef LIST(Share) ShareList;
typedef LIST(uint64_t) NumberList;

typedef struct {
    uint64_t id, bytes;
} LoaderSize;

typedef struct {
    ExplainRegion region;          /* EXPLAIN_UNKNOWN if there was none */
    uint64_t request, used, limit; /* the limit is 0 if there is none */
    bool injected;
    bool in_agent;        /* it met the work of an agent */
    bool in_native_stack; /* and not in that of the Java frames */
} Refusal;

typedef struct {
    bool given;
    Refusal refusal; /* the latest */
    TextList sites;
    ShareList interned; /* by the site that interned them */
    LIST(LoaderSize) loaders;
    NumberList agents_objects; /* made by an agent, and held by a global reference */
    NumberList heap_history;   /* its use after each collection */
    NumberList frame_bytes;    /* of the stack that overflowed, innermost first */
    uint64_t heap_limit, allocated;
} Testimony;

/* False if the text is no JSON object. What is missing or of the wrong type reads as zero. */
bool testimony_parse(Pool *pool, const char *text, size_t length, Testimony *testimony);

/* The facts given, completed with the refusal if that can be of the same error. */
ExplainFacts testimony_complete(Testimony *testimony, ExplainFacts facts);
