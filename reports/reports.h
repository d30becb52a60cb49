/* reports.h: writes every report of a run. A call that fails has printed the cause on stderr. */
#pragma once

#include "reports/outdir.h"
#include "reports/results.h"

/* outdir_open, with the names of the reports reserved. Close the folder with outdir_close. */
OutDir *reports_open(const char *path);

/* Sorts the cases, and writes results.json and each view of it atomically. */
bool reports_write(OutDir *out, Results *results);

/* Call after each case: now and then it writes the reports so far, marked incomplete, in case the run is killed. */
bool reports_checkpoint(OutDir *out, const Results *results);

/* Reads a folder that reports_write filled into zeroed `results`. Either way, free results->pool. */
bool reports_read(Results *results, const char *folder);
