/* diagnosis.h: says what filled the region in a case. Recording allocation sites slows a program, so the case is run a
 * second time for it; with the same seed, the built-in VM meets the same error. */
#pragma once

#include "harness/run/job.h"

/* Sets the report's diagnosis, or adds a note on why there is none. The report has an error. */
void diagnosis_add(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, CaseReport *report);
