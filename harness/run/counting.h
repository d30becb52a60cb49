/* counting.h: has the built-in VM count what a job's program runs, and turns its counters into coverage. */
#pragma once

#include "harness/run/job.h"

/* Whether coverage was asked for, and this job's VM can count. */
bool counting_applies(const Job *job, const RunOptions *options);

/* Adds the flags for one of the job's JVMs. Gives false, with errno set, if their folder cannot be made. */
bool counting_add_flags(Pool *pool, const Job *job, const RunOptions *options, TextList *command);

/* Adds what all the job's JVMs counted to the results, for each source that can be found, and removes their files. */
void counting_collect(Results *results, const Job *job, const RunOptions *options, CaseReport *report);
