/* attempt.h: takes a job from launch to verdict, as many times as `--repeat` says. Any thread may call it. */
#pragma once

#include "harness/run/launch.h"

typedef enum { ATTEMPT_JUDGED, ATTEMPT_INTERRUPTED, ATTEMPT_BROKEN } AttemptEnd;

/* The run that the report tells of: the first that failed, or else the first. */
typedef struct {
    CaseReport report; /* lives in the pool given */
    int64_t seed;
    Launch launch; /* zeroed if there was none; lives in `scratch` */
    Pool scratch;
} Attempt;

/* Whatever it gives, end with attempt_close. */
AttemptEnd attempt_run(Pool *pool, const Job *job, const RunOptions *options, Attempt *attempt);
void attempt_close(Attempt *attempt);
