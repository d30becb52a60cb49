/* sweep_verdict.h: turns the events of a sweep's lanes into findings and a status. A sweep passes only if every lane
 * ran to its end, the workload passed with no fault and has a point, and nothing was found that is neither a note nor
 * known. */
#pragma once

#include "harness/run/launch.h"

/* Between a case's token and the number of one of its requests. */
#define SWEEP_TOKEN_SEPARATOR '.'

void sweep_verdict_judge(Pool *pool, const Job *job, const Launch *launches, size_t count, CaseReport *report);

/* Whether the class that it names is missing or is no workload. */
bool sweep_verdict_is_rejection(const CaseReport *report);
