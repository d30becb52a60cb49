#include "harness/run/attempt.h"

#include "harness/run/diagnosis.h"
#include "harness/run/sweep.h"
#include "harness/run/verdict.h"
#include "harness/support/place.h"
#include "harness/support/str.h"

#include <inttypes.h>

static CaseReport begin_report(Pool *pool, const Job *job) {
    const Case *c = job->c;
    CaseReport report = {.file = c->file->diag.path,
                         .name = c->name,
                         .vm = job->vm->spec,
                         .line = c->line,
                         .order = job->order,
                         .why = c->why,
                         .tags = c->tags,
                         .replay = job->token};
    if (job->build)
        FOR_EACH (source, job->build->sources) *LIST_ADD(pool, report.sources) = *source;
    return report;
}

static AttemptEnd run_once(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, Attempt *attempt) {
    *attempt = (Attempt){.report = begin_report(pool, job), .seed = seed};
    CaseReport *report = &attempt->report;
    if (job->skip) {
        report->status = CASE_SKIPPED;
        str_add(pool, &report->reasons, job->skip);
    } else if (job->vm->probe.problem) {
        STR_ADDF(pool, &report->reasons, "the JVM did not start: it %s", job->vm->probe.problem);
    } else if (job->c->sweep) {
        return sweep_run(pool, job, options, seed, attempt);
    } else {
        if (!launch_run(&attempt->scratch, job, options, seed, &attempt->launch)) return ATTEMPT_BROKEN;
        if (attempt->launch.process.end == PROCESS_INTERRUPTED) return ATTEMPT_INTERRUPTED;
        verdict_judge(pool, job, &attempt->launch, report);
        if (options->heap_dump && !job->vm->vendor->inspects)
            str_add(pool, &report->notes, "--heap-dump needs the built-in VM");
    }
    return ATTEMPT_JUDGED;
}

static void tell_of_repeats(Pool *pool, Attempt *attempt, int64_t failures, int64_t runs) {
    if (!failures) {
        STR_ADDF(pool, &attempt->report.notes, "the same in %" PRId64 " runs", runs);
        return;
    }
    STR_ADDF(pool, &attempt->report.reasons, "%s%" PRId64 " of %" PRId64 " runs failed, the first with seed %" PRId64,
             failures < runs ? "flaky: " : "", failures, runs, attempt->seed);
}

static AttemptEnd run_repeatedly(Pool *pool, const Job *job, const RunOptions *options, Attempt *attempt) {
    AttemptEnd end = run_once(pool, job, options, options->seed, attempt);
    if (end != ATTEMPT_JUDGED || !job_will_launch(job) || options->repeats == 1) return end;
    int64_t runs = 1, failures = results_is_failure(attempt->report.status);
    for (; runs < options->repeats && end == ATTEMPT_JUDGED; runs += end == ATTEMPT_JUDGED) {
        Attempt again;
        end = run_once(pool, job, options, options->seed + runs, &again);
        if (end == ATTEMPT_JUDGED && results_is_failure(again.report.status) && failures++ == 0) {
            attempt_close(attempt);
            *attempt = again;
        } else {
            attempt_close(&again);
        }
    }
    tell_of_repeats(pool, attempt, failures, runs);
    return end == ATTEMPT_INTERRUPTED && failures ? ATTEMPT_JUDGED : end; /* a failure that was seen is not lost */
}

/* The VM, the agent and the program all write there, and each fails in its own way when it cannot. */
static bool may_be_a_full_disks_doing(const Job *job, const CaseReport *report) {
    if (!job_will_launch(job) || report->status == CASE_PASSED || disk_has_room(place_temporary())) return false;
    status_report(STATUS_BROKEN, "cannot write in %s: %m", place_temporary());
    return true;
}

AttemptEnd attempt_run(Pool *pool, const Job *job, const RunOptions *options, Attempt *attempt) {
    AttemptEnd end = run_repeatedly(pool, job, options, attempt);
    CaseReport *report = &attempt->report;
    if (end == ATTEMPT_JUDGED && may_be_a_full_disks_doing(job, report)) return ATTEMPT_BROKEN;
    bool wanted =
        options->explain || (results_is_failure(report->status) && attempt->launch.process.end == PROCESS_EXITED);
    if (end == ATTEMPT_JUDGED && report->error && wanted && !options->debug_port && !job->c->sweep)
        diagnosis_add(pool, job, options, attempt->seed, report);
    return end;
}

void attempt_close(Attempt *attempt) {
    launch_remove_files(&attempt->launch);
    pool_free(&attempt->scratch);
}
