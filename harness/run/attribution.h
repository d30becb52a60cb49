/* attribution.h: an error of the expected class may still be there by accident.
 * A1. An error that code forged counts only for a case that expects `region: none`.
 * A2. With faults, an error of a region that none of them touches counts only for a case that names that region.
 * A3. With faults, one must be in force at the error: one of the error's own region, if there is any. */
#pragma once

#include "harness/run/observation.h"

/* Why the error is not the one that the case is about, or NULL. Every fault must have fired. */
const char *attribution_objection(Pool *pool, const Job *job, const Observation *seen, const CaseReport *report);
