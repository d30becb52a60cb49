/* launch.h: the one place where a job's JVM is started. Any thread may call it. */
#pragma once

#include "harness/run/job.h"
#include "harness/support/process.h"

typedef struct {
    const char *folder;    /* private to this launch; holds the plan, the events and `scratch` */
    const char *scratch;   /* where the program ran */
    const char *heap_dump; /* where one was asked for, or NULL */
    TextList command;
    ProcessResult process;
    Bytes events; /* empty if there were none */
} Launch;

/* Runs the job once. Gives false after reporting that this machine could not: no room, say, or no more processes. */
bool launch_run(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, Launch *launch);

void launch_remove_files(const Launch *launch);
