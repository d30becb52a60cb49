/* flags.h: turns the limits and choices of a job into its VM's own flags. */
#pragma once

#include "harness/run/job.h"

/* The VM's command, then every flag that is fixed when the JVM boots. The agent and the program are not in it. */
TextList flags_boot_command(Pool *pool, const Job *job, int64_t seed);

/* The resident memory that no sound JVM passes under this command. */
int64_t flags_memory_cap(TextList command);
