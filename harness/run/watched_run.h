/* watched_run.h: runs a user's own command line on the built-in VM, with their terminal and environment, and keeps a
 * heap dump of each region's first refusal. */
#pragma once

#include "harness/support/status.h"
#include "reports/pool.h"

#include <stdbool.h>

typedef struct {
    TextList dumps; /* in the order of the errors; they last until exit */
    bool stopped;   /* it was still running some seconds after an error */
    int status;     /* as a shell gives it */
} WatchedRun;

/* With `wait`, the program is never stopped. */
Status watched_run(Pool *pool, TextList java_arguments, bool wait, WatchedRun *run);
