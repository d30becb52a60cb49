/* role.h: what this process does with the workload's requests. ledger.h names the processes. */
#pragma once

#include "faults/sweep/ledger.h"
#include "faults/thread_state.h"

/* Each is called once, before the workload is loaded. */
void role_survey(void);
void role_walk(void);
void role_try(const Point *point);
/* With no process above it to report for it, and no baseline. On another JVM, `point` is only what is reported. */
void role_try_alone(Point point);

/* Coverage counts one run with no fault, and each trial from its fault on, so it does not depend on the lanes. */
void role_count_lines(bool counts);

/* Counts a request of the workload's, and says whether to refuse it. */
bool role_refuses(JNIEnv *jni, ThreadState *self, Region region);
/* The fault has happened by other means. */
void role_note_fault(JNIEnv *jni);
void role_lift_fault(void);

bool role_is_survey(void);
bool role_has_faulted(void);
bool role_may_have_poisoned(void); /* a class was being initialised at a fault */
bool role_is_alone(void);

/* Ends the process: the workloads are over, or the one with the fault has been judged. */
_Noreturn void role_finish(void);
/* The workload failed where it had no fault. */
_Noreturn void role_fail(const char *why);
