/* checks.h: sets each `expect` key of a case beside what happened. */
#pragma once

#include "harness/run/observation.h"
#include "harness/support/process.h"

/* Adds the report's checks, and a reason for each that does not hold. */
void checks_apply(Pool *pool, const Expect *expect, const Observation *seen, const ProcessResult *process,
                  CaseReport *report);
