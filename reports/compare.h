/* compare.h: what changed between two runs. */
#pragma once

#include "reports/results.h"

#include <stdio.h>

typedef enum {
    CHANGE_REGRESSION,  /* passed, and now does not */
    CHANGE_NEW_FAILURE, /* fails, and before was absent, skipped or known to fail */
    CHANGE_FIX,         /* failed, and now passes */
    CHANGE_OTHER,       /* any other change of status */
    CHANGE_REMOVED,
    CHANGE_ADDED,
    CHANGE_NONE,
    CHANGE_KIND_COUNT
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const CaseReport *before, *after; /* one of them may be NULL */
} Change;

typedef struct {
    LIST(Change) changes;
    size_t of[CHANGE_KIND_COUNT];
    size_t shared; /* cases that both runs have */
} Comparison;

/* Cases are matched by file, name and VM. VMs that only one run has are paired in order, so that two builds in
 * different folders compare; a case file that has moved is matched by its own name. */
Comparison compare_results(Pool *pool, const Results *before, const Results *after);

void compare_write(FILE *stream, const Comparison *comparison);
