/* sweep_progress.h: the progress bar of a sweep, on standard error. */
#pragma once

#include "reports/pool.h"

typedef struct SweepBar SweepBar;

/* NULL, which the other two accept, unless that is a terminal. A budget of 0 is none. */
SweepBar *sweep_progress_start(Pool *pool, int lanes, double budget);
const char *sweep_progress_file(const SweepBar *bar); /* for the lanes to keep up to date */
void sweep_progress_stop(SweepBar *bar);
