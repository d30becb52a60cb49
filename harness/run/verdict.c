#include "harness/run/verdict.h"

#include "faults/protocol.h"
#include "harness/run/attribution.h"
#include "harness/run/checks.h"
#include "harness/run/exception_log.h"
#include "harness/support/str.h"

#include <signal.h>
#include <string.h>

typedef struct {
    Pool *pool;
    const Job *job;
    const Launch *launch;
    CaseReport *report;
    Observation seen;
} Trial;

#define REASON(t, ...) STR_ADDF((t)->pool, &(t)->report->reasons, __VA_ARGS__)

static bool ended_by_itself(const ProcessResult *process) {
    return process->end == PROCESS_EXITED || process->end == PROCESS_SIGNALLED;
}

static const char *find_last(Bytes output, const char *text) {
    const char *last = NULL, *end = output.data + output.length;
    for (const char *at = output.data; (at = memmem(at, end - at, text, strlen(text))); at++) last = at;
    return last;
}

/* The message with which a flag such as ExitOnOutOfMemoryError stopped the JVM, or NULL. No agent hears of that. */
static const char *stop_hook_message(Trial *t) {
    const ProcessResult *process = &t->launch->process;
    if (t->seen.ended || !ended_by_itself(process) || process_succeeded(process)) return NULL;
    for (const StopHook *hook = vendor_stop_hooks; hook->flag; hook++) {
        const char *banner = find_last(process->out, hook->banner); /* any earlier one is the program's */
        if (!banner || !str_listed(t->launch->command, hook->flag)) continue;
        const char *message = banner + strlen(hook->banner);
        return pool_copy_bytes(t->pool, message, strcspn(message, "\n"));
    }
    return NULL;
}

static bool printed(const ProcessResult *process, const char *text) {
    return find_last(process->out, text) || find_last(process->err, text);
}

/* Native memory has no limit but the system's. A case may ask for too much of it, but must then say so, or the error
 * would be taken for the work of its faults. */
static bool system_raised_the_error(const Trial *t) {
    const Case *c = t->job->c;
    if (!t->report->error || !str_equal(t->report->error->region, "native") || t->seen.error_was_injected) return false;
    FOR_EACH (fault, c->faults)
        if (str_equal(fault->target, "native") || !str_equal(c->expect.region, "native")) return true;
    return false;
}

static void check_system(Trial *t) {
    const ProcessResult *process = &t->launch->process;
    if (!t->seen.ended && printed(process, "There is insufficient memory for the Java Runtime Environment"))
        REASON(t, "the system refused the JVM memory: it %s", process_describe_failure(t->pool, process));
    else if (process->end == PROCESS_SIGNALLED && process->code == SIGKILL)
        REASON(t, "the JVM crashed, or was killed by someone or for want of memory: it %s",
               process_describe_end(t->pool, process));
    else if (system_raised_the_error(t))
        REASON(t, "the error came from no fault: the system refused the JVM memory or a thread");
}

/* Reasons why the run says nothing about the case. */
static void check_setting(Trial *t) {
    const ProcessResult *process = &t->launch->process;
    str_add_all(t->pool, &t->report->reasons, t->seen.problems);
    if (!t->seen.started)
        REASON(t, "the JVM did not start: it %s", process_describe_failure(t->pool, process));
    else if (!t->seen.entered_main && !t->report->error && !stop_hook_message(t))
        REASON(t, "%s.main was never entered: the JVM %s", t->job->main_class,
               process_describe_failure(t->pool, process));
    if (!t->report->reasons.count) check_system(t);
}

static void check_ending(Trial *t) {
    const ProcessResult *process = &t->launch->process;
    const char *hook_message = stop_hook_message(t);
    if (hook_message) {
        /* The error was never thrown, so it counts only for a case that asks about it. */
        if (t->job->c->expect.error && !t->report->error)
            t->report->error = observation_error_from_message(t->pool, OUT_OF_MEMORY_CLASS, hook_message);
    } else if (!ended_by_itself(process)) {
        REASON(t, "the JVM %s", process_describe_end(t->pool, process));
    } else if (process->end == PROCESS_SIGNALLED || (t->job->vm->probe.jvmti && !t->seen.ended)) {
        REASON(t, "the JVM crashed, or stopped without shutting down: it %s", process_describe_end(t->pool, process));
    }
    const ErrorReport *error = t->report->error;
    if (error && str_equal(error->region, REGION_NAME_UNKNOWN))
        REASON(t, "the region of the error could not be established");
}

static void check_faults(Trial *t) {
    FOR_EACH (fault, t->report->faults)
        if (!fault->fired)
            REASON(t, "a fault never fired: %s%s%s", fault->plan, fault->outcome ? "; " : "",
                   fault->outcome ? fault->outcome : "");
}

static void check_attribution(Trial *t) {
    const char *objection = attribution_objection(t->pool, t->job, &t->seen, t->report);
    if (objection) str_add(t->pool, &t->report->reasons, objection);
}

/* Only main's would show in the exit status. */
static void check_assertions(Trial *t) {
    if (!t->seen.failed_assertion) return;
    FOR_EACH (text, t->job->c->expect.err)
        if (strstr(*text, "Assertion")) return;
    REASON(t, "an assertion failed: %s; if that is meant, expect its class in `stderr`", t->seen.failed_assertion);
}

static bool is_logged_error(const ErrorReport *error, ExceptionLog log) {
    return error && str_equal(error->class_name, log.class_name) &&
           (!log.message || (error->message && str_starts(error->message, log.message)));
}

/* Without JVMTI, only an error that ends a thread is reported. Gives why the case cannot be judged, or NULL. */
static const char *look_for_caught_error(Trial *t) {
    if (t->job->vm->probe.jvmti || stop_hook_message(t)) return NULL;
    ExceptionLog log = exception_log_read(t->pool, t->launch);
    if (!log.kept && !t->report->error)
        return "this VM has no JVMTI and no log of exceptions, so a caught error cannot be seen";
    if (!log.class_name || is_logged_error(t->report->error, log)) return NULL;
    if (t->job->c->expect.error) return "the program caught its error, and with no JVMTI that cannot be examined";
    t->report->error = observation_error_from_message(t->pool, log.class_name, log.message);
    t->report->error->caught = true;
    return NULL;
}

/* Without JVMTI there is only the error's own trace, which a JVM may cut short or leave out. */
static const char *why_stack_is_unknown(const Trial *t) {
    enum { SHORTEST_CUT_TRACE = 32 };
    const ErrorReport *error = t->report->error;
    if (t->job->vm->probe.jvmti || !error || (error->frames.count && error->frames.count < SHORTEST_CUT_TRACE))
        return NULL;
    FOR_EACH (found, t->seen.in)
        if (!*found) return "this VM has no JVMTI, and the error's own trace is too short to check `in`";
    return NULL;
}

static void add_caveats(Trial *t) {
    const ErrorReport *error = t->report->error;
    TextList *notes = &t->report->notes;
    if (error && str_equal(error->evidence, OBSERVATION_MESSAGE_ALONE))
        str_add(t->pool, notes, "the region rests on " OBSERVATION_MESSAGE_ALONE);
    if (error && str_equal(error->region, "none") && !t->job->c->expect.region)
        str_add(t->pool, notes, "no region was full");
    if (error && str_equal(error->region, "native") && !t->seen.error_was_injected && !t->job->c->expect.region)
        str_add(t->pool, notes, "the system itself refused that memory or thread");
    if (!t->job->vm->probe.jvmti) str_add(t->pool, notes, "this VM has no JVMTI");
    if (t->seen.other_uncaught && process_succeeded(&t->launch->process))
        str_add(t->pool, notes, t->seen.other_uncaught);
}

static CaseStatus skip(Trial *t, const char *reason) {
    str_add(t->pool, &t->report->reasons, reason);
    return CASE_SKIPPED;
}

static CaseStatus judge_outcome(Trial *t) {
    check_ending(t);
    if (t->report->reasons.count) return CASE_ERROR;
    const char *obstacle = look_for_caught_error(t);
    if (!obstacle) obstacle = why_stack_is_unknown(t);
    if (obstacle) return skip(t, obstacle);
    check_faults(t);
    if (!t->report->reasons.count) check_attribution(t);
    check_assertions(t);
    checks_apply(t->pool, &t->job->c->expect, &t->seen, &t->launch->process, t->report);
    return t->report->reasons.count ? CASE_FAILED : CASE_PASSED;
}

CaseStatus verdict_allow_for_known_failure(Pool *pool, const Job *job, CaseReport *report, CaseStatus status) {
    const char *known = job->known_failure;
    if (!known || status == CASE_SKIPPED) return status;
    if (status == CASE_PASSED) {
        STR_ADDF(pool, &report->reasons, "it passed unexpectedly, so remove its known-failure: %s", known);
        return CASE_FAILED;
    }
    TextList observed = report->reasons;
    report->reasons = (TextList){0};
    str_add(pool, &report->reasons, pool_copy(pool, known));
    str_add_all(pool, &report->reasons, observed);
    return CASE_KNOWN_FAILURE;
}

void verdict_judge(Pool *pool, const Job *job, const Launch *launch, CaseReport *report) {
    Trial trial = {pool, job, launch, report, observation_read(pool, job, launch->events, report)};
    report->seconds = launch->process.seconds;
    if (trial.seen.unsupported) {
        report->status = skip(&trial, trial.seen.unsupported);
        return;
    }
    check_setting(&trial);
    report->status =
        report->reasons.count ? CASE_ERROR : verdict_allow_for_known_failure(pool, job, report, judge_outcome(&trial));
    add_caveats(&trial);
}
