/* sweep_confirm.h: tries to reproduce the finding of one point on another JVM, by real exhaustion at the same place. */
#pragma once

#include "harness/run/attempt.h"

/* `found` is the replay of that point on the built-in VM, and `job` is the same case on the other JVM. The attempt
 * fails exactly if the finding is confirmed, and its reasons or notes say which. */
AttemptEnd sweep_confirm(Pool *pool, const Job *job, const RunOptions *options, const Attempt *found, Attempt *attempt);
