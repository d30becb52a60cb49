/* plan.h: what the agent is to do in a job's JVM. docs/agent-protocol.md gives the format. */
#pragma once

#include "harness/run/job.h"

#include <jansson.h>

json_t *plan_for_job(const Job *job, bool stops_debugger, const char *heap_dump);

/* "exhaust heap at call 5 of Cache.put, leaving 64 KiB" */
const char *plan_describe_fault(Pool *pool, const Fault *fault);
