#include "harness/run/sweep_confirm.h"

#include "faults/protocol.h"
#include "faults/sweep/protocol.h"
#include "harness/run/events.h"
#include "harness/run/sweep.h"
#include "harness/run/sweep_verdict.h"
#include "harness/support/str.h"

/* Only the built-in VM can count work, so elsewhere a hang is a run that outlasts this. */
enum { HANG_SECONDS = 10 };

static const char *why_impossible(const Job *job, const FindingReport *finding) {
    if (job->vm->probe.problem) return "it does not start";
    if (!job->vm->probe.jvmti) return "it has no JVMTI";
    if (str_equal(finding->region, "native")) return "native memory has no limit that could be reached safely";
    if (!vm_has_region(job->vm, finding->region)) return "it has no such region";
    return str_equal(finding->kind, "leak") ? "only the built-in VM measures leaks" : NULL;
}

/* What shows that it happened again, or NULL. */
static const char *evidence(Pool *pool, const Job *job, const Launch *launch, const char *kind, CaseReport *trial) {
    if (!events_include(launch->events, EVENT_FIRED)) return NULL;
    if (!events_include(launch->events, EVENT_SWEPT) && !events_include(launch->events, EVENT_PROBLEM)) {
        bool hung = launch->process.end == PROCESS_TIMED_OUT;
        if (str_equal(kind, hung ? "hang" : "crash"))
            return pool_format(pool, "the JVM %s", process_describe_end(pool, &launch->process));
    }
    FOR_EACH (finding, trial->sweep->findings)
        if (str_equal(finding->kind, kind)) return finding->detail;
    return NULL;
}

static const char *why_not(const Launch *launch, const CaseReport *trial) {
    if (!events_include(launch->events, EVENT_SWEPT) && trial->reasons.count) return trial->reasons.items[0];
    return events_include(launch->events, EVENT_FIRED) ? "the region was exhausted there, and that check held"
                                                       : "the run never came to that place by the same calls";
}

static json_t *plan_confirmation(const Launch *replay, const char *kind) {
    json_t *events = events_of_kind(replay->events, EVENT_FINDING), *event, *changes = json_object();
    FOR_EACH_ITEM (event, events)
        if (str_equal(text_of(event, "kind"), kind)) json_object_set(changes, "confirm", event);
    json_decref(events);
    return changes;
}

AttemptEnd sweep_confirm(Pool *pool, const Job *job, const RunOptions *options, const Attempt *found,
                         Attempt *attempt) {
    FindingReport finding = found->report.sweep->findings.items[0];
    *attempt = (Attempt){.report = found->report};
    CaseReport *report = &attempt->report;
    report->vm = job->vm->spec;
    report->reasons = report->notes = (TextList){0};
    const char *obstacle = why_impossible(job, &finding);
    if (obstacle) {
        report->status = CASE_SKIPPED;
        STR_ADDF(pool, &report->reasons, "not confirmed on %s: %s", report->vm, obstacle);
        return ATTEMPT_JUDGED;
    }
    double seconds = str_equal(finding.kind, "hang") && job->c->timeout > HANG_SECONDS ? HANG_SECONDS : job->c->timeout;
    if (!sweep_launch(&attempt->scratch, job, options, options->seed, plan_confirmation(&found->launch, finding.kind),
                      seconds, &attempt->launch))
        return ATTEMPT_BROKEN;
    if (attempt->launch.process.end == PROCESS_INTERRUPTED) return ATTEMPT_INTERRUPTED;
    CaseReport trial = {0};
    sweep_verdict_judge(pool, job, &attempt->launch, 1, &trial);
    const char *shown = evidence(pool, job, &attempt->launch, finding.kind, &trial);
    report->seconds = attempt->launch.process.seconds;
    report->status = shown ? CASE_FAILED : CASE_PASSED;
    if (shown)
        STR_ADDF(pool, &report->reasons, "confirmed on %s by real exhaustion of the %s: %s", report->vm, finding.region,
                 shown);
    else
        STR_ADDF(pool, &report->notes, "not confirmed on %s: %s", report->vm, why_not(&attempt->launch, &trial));
    return ATTEMPT_JUDGED;
}
