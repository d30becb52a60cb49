/* lcov.h: coverage as two files in lcov's format, so that genhtml shows either.
 * The ordinary one has methods, branches and lines. In the fault one a line's count is the faults tried on it, and
 * each site is a BRDA record whose third field is its kind: 0 allocation, 1 call, 2 and 3 handler. */
#pragma once

#include "reports/coverage.h"

#include <stdio.h>

typedef enum { LCOV_EXECUTION, LCOV_FAULTS } LcovFlavour;

/* Takes what coverage_by_test gave. Inline sources get paths under `folder`. */
void lcov_write(FILE *stream, const Coverage *by_test, LcovFlavour flavour, const char *folder);

/* Adds the records in `text` to `coverage`. Gives NULL, or what is wrong with the text. */
const char *lcov_read(Pool *pool, Coverage *coverage, const char *text, LcovFlavour flavour);
