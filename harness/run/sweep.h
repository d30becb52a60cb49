/* sweep.h: runs a job that is a sweep. Its points are shared out among lanes, each a JVM that forks its own trials. */
#pragma once

#include "harness/run/attempt.h"

#include <jansson.h>

/* Fills the attempt's report, and gives it the first lane's launch. */
AttemptEnd sweep_run(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, Attempt *attempt);

/* Runs one lane, for `seconds` at most unless that is 0. It takes over `changes`, which replace keys of the plan. */
bool sweep_launch(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, json_t *changes, double seconds,
                  Launch *launch);
