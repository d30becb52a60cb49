/* shared_boots.h: finds the jobs of a run whose VMs would boot alike, and gives each worker a fork server for them.
 * A job that gets none boots afresh, with the same result. */
#pragma once

#include "harness/run/fork_server.h"
#include "harness/run/job.h"

typedef struct SharedBoots SharedBoots;

SharedBoots *shared_boots_plan(Pool *pool, Jobs jobs, const RunOptions *options);

/* Each worker must ask for its jobs in rising order. NULL if the job had better boot afresh. */
ForkServer *shared_boots_server(SharedBoots *boots, size_t job, size_t worker);

/* Once the workers have finished. */
void shared_boots_stop(SharedBoots *boots);
