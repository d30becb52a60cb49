/* trial.h: forks the process in which one point is tried, and reports what became of it. */
#pragma once

#include <jansson.h>
#include <jni.h>

#include "faults/sweep/ledger.h"

typedef enum { TRIAL_IN_CHILD, TRIAL_OVER, TRIAL_CANNOT_FORK } TrialEnd;

/* Forks, and gives the wait status. The scratch folders are empty before and after. */
TrialEnd trial_fork(int seconds, int *status);
/* "was killed by SIGSEGV", in memory that the caller frees. */
char *trial_describe_end(int status);

/* `here` says that the current thread is making the point's request. If not, the child must run up to it. */
TrialEnd trial_run(JNIEnv *jni, Point *point, bool here);
/* Writes an event for each finding in the ledger's outcome. Takes over `place`, which may be NULL. */
void trial_report(const Point *point, json_t *place);

void trial_show_progress(int64_t points);
bool trial_budget_is_spent(void);
