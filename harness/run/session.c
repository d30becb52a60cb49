#include "harness/run/session.h"

#include "harness/run/counting.h"
#include "harness/run/record.h"
#include "harness/run/shared_boots.h"
#include "harness/support/interrupt.h"
#include "harness/support/units.h"
#include "harness/support/workers.h"
#include "reports/console.h"
#include "reports/reports.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
    Jobs jobs;
    const RunOptions *options;
    SharedBoots *boots;
    Pool *pools; /* one for each worker, holding its reports */

    pthread_mutex_t lock; /* guards the rest */
    Results *results;
    Console console;
    Recorder recorder;
    bool broken;
} Session;

/* The result is kept even if its files cannot be, so that the console still tells of it. */
static bool publish(Session *s, const Job *job, Attempt *attempt) {
    if (counting_applies(job, s->options)) counting_collect(s->results, job, s->options, &attempt->report);
    bool recorded = record_write(&s->recorder, job, s->options, attempt);
    *LIST_ADD(&s->results->pool, s->results->cases) = attempt->report;
    console_case(&s->console, &attempt->report);
    return recorded && (s->results->cases.count == s->jobs.count || reports_checkpoint(s->recorder.out, s->results));
}

static bool run_job(void *context, size_t index, size_t worker) {
    Session *s = context;
    const Job *job = &s->jobs.items[index];
    Attempt attempt;
    RunOptions options = *s->options;
    options.server = shared_boots_server(s->boots, index, worker);
    AttemptEnd end = attempt_run(&s->pools[worker], job, &options, &attempt);
    pthread_mutex_lock(&s->lock);
    if (end == ATTEMPT_BROKEN || (end == ATTEMPT_JUDGED && !publish(s, job, &attempt))) s->broken = true;
    bool going = !s->broken;
    pthread_mutex_unlock(&s->lock);
    attempt_close(&attempt);
    return going;
}

static Session *under_way;

/* Running out of memory exits from any thread, and the cases that have finished must not be lost with it. The lock is
 * kept, so that no other thread changes the reports again. */
static void salvage_at_exit(void) {
    if (!under_way) return;
    pthread_mutex_lock(&under_way->lock);
    under_way->results->incomplete = true;
    reports_write(under_way->recorder.out, under_way->results);
}

static Status finish(Session *s) {
    Results *results = s->results;
    results->incomplete = results->cases.count < s->jobs.count;
    s->broken |= !reports_write(s->recorder.out, results);
    under_way = NULL;
    s->broken |= !outdir_close(s->recorder.out);
    console_summary(&s->console, results);
    if (s->broken || results->incomplete) return STATUS_BROKEN;
    const char *shortfall = coverage_shortfall(&results->pool, results->coverage, &s->options->floor);
    if (shortfall) return status_report(STATUS_FAILED, "%s", shortfall);
    return results_failures(results) ? STATUS_FAILED : STATUS_OK;
}

static bool any_vm_counts(Jobs jobs) {
    FOR_EACH (job, jobs)
        if (job->vm->vendor->inspects) return true;
    return !jobs.count;
}

Status session_run(Jobs jobs, size_t vm_count, const RunOptions *options, const char *out_path, Results *results) {
    if (options->coverage && !any_vm_counts(jobs))
        return status_report(STATUS_BAD_INPUT,
                             "coverage needs the built-in VM, so nothing was run\nhelp: add --vm builtin");
    double start = units_now();
    Pool *pool = &results->pool;
    Session session = {
        .jobs = jobs, .options = options, .lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, .results = results};
    session.console = console_open(stdout, out_path, jobs.count, vm_count);
    Status status = job_build_all(pool, jobs, options->workers);
    /* An interrupted run still writes its reports, so that those of the run before are not taken for its own. */
    if (status != STATUS_OK && !interrupt_signal()) return status;
    session.recorder = (Recorder){.pool = pool, .out = reports_open(out_path)};
    if (!session.recorder.out) return status_of_cause(errno);
    results->seed = options->seed;
    results->planned = jobs.count;
    session.pools = pool_alloc(pool, options->workers * sizeof(Pool));
    under_way = &session;
    atexit(salvage_at_exit);
    console_progress(&session.console, "");
    session.boots = shared_boots_plan(pool, jobs, options);
    workers_run(options->workers, jobs.count, run_job, &session);
    shared_boots_stop(session.boots);
    results->seconds = units_now() - start;
    return finish(&session);
}
