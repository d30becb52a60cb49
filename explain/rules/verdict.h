/* verdict.h: the cause that the evidence points to, and what to do about it. */
#pragma once

#include "explain/analysis/evidence.h"

typedef struct {
    ExplainRegion region;
    const char *summary; /* a sentence */
    const char *suspect; /* may be NULL */
    const char *site;    /* where most of what the suspect holds was allocated; may be NULL */
    bool injected;       /* Spillway caused the error */
    TextList advice;
} Verdict;

Verdict verdict_reach(Pool *pool, const Evidence *evidence, const ExplainFacts *facts);
