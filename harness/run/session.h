/* session.h: runs prepared jobs side by side, and reports on them. */
#pragma once

#include "harness/run/job.h"

/* Compiles, runs, and writes the reports, which are marked incomplete after an interrupt.
 * `results` has its shard, if any. Gives STATUS_OK if nothing failed, even if nothing was run. */
Status session_run(Jobs jobs, size_t vm_count, const RunOptions *options, const char *out_path, Results *results);
