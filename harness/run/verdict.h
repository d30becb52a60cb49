/* verdict.h: decides a case's status from one launch. A case passes only on positive evidence:
 * V1. The JVM started, reached the program and shut down in good order, within its limits.
 * V2. Every fault fired, and the agent had no problem.
 * V3. If there is an error, its region is established, and it is no accident (attribution.h).
 * V4. If there is none, one would have been seen.
 * V5. Every check holds, and so did every assertion of the program's. */
#pragma once

#include "harness/run/launch.h"

/* Fills the status, the reasons and all that was observed. What it keeps is copied into `pool`. */
void verdict_judge(Pool *pool, const Job *job, const Launch *launch, CaseReport *report);

/* The status of a job that ran, once its `known-failure` has been taken into account. */
CaseStatus verdict_allow_for_known_failure(Pool *pool, const Job *job, CaseReport *report, CaseStatus status);
