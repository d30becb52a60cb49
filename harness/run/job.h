/* job.h: one case on one VM, with all that can be decided before it runs. */
#pragma once

#include "harness/compile/build.h"
#include "harness/run/fork_server.h"
#include "reports/coverage.h"

enum { JOB_TOKEN_DIGITS = 12 };

typedef struct {
    const Case *c; /* with the overrides for this VM applied */
    const Vm *vm;
    int64_t order;              /* its place in the run, before sharding */
    const char *token;          /* for `spillway replay` */
    const char *skip;           /* why this VM cannot run it, or NULL */
    const Collector *collector; /* to pass; NULL if flags already choose one */
    const char *known_failure;  /* the reason, if it is known to fail on this VM */
    const Build *build;         /* NULL if it has no sources */
    const char *main_class;     /* of a sweep, its workload */
    struct json_t *sweep_plan;  /* for one launch of a sweep; else NULL */
} Job;

typedef LIST(Job) Jobs;

/* Which of a sweep's points are tried, and by how many JVMs. */
typedef struct {
    int64_t lanes, shard, shards; /* `shard` is from 1 */
    int64_t request;              /* the one to replay; 0 for none */
    bool shows_progress;
} SweepOptions;

/* How jobs are run, as the command line says. */
typedef struct {
    int64_t seed, repeats, workers;
    int64_t most_memory; /* 0 derives it from each case's limits */
    int64_t most_output;
    int64_t debug_port;    /* 0 for none */
    const char *heap_dump; /* where to write the heap at the error; relative to the launch's own folder; or NULL */
    TextList vm_flags;     /* after the case's own */
    bool explain;          /* diagnose the error of a case that passes, too */
    bool echo;             /* show the program's output as it comes */
    bool is_dispensable;   /* no verdict rests on this launch, so failing to make it is only a warning */
    SweepOptions sweep;
    bool coverage;
    TextList source_path; /* where the sources of compiled classes are */
    CoverageFloor floor;
    ForkServer *server; /* for one job's own launch; else NULL */
} RunOptions;

RunOptions job_default_options(void);

/* For a run that only prepares the one that the user asked for: with no debugger, heap dump, diagnosis or echo. */
RunOptions job_unobserved_options(const RunOptions *options);

/* It may probe the VM for a collector. Mistakes that only this VM's overrides reveal count in the file's diag. */
Job job_prepare(Pool *pool, const Case *c, Vm *vm, int64_t seed);

bool job_will_launch(const Job *job);
bool job_has_native_code(const Job *job);
/* The region that it fills or refuses, on the job's VM. */
const char *job_region_of_fault(const Job *job, const Fault *fault);

/* Compiles the programs of the jobs that will launch, and finds their main classes. */
Status job_build_all(Pool *pool, Jobs jobs, size_t threads);
