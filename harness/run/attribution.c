#include "harness/run/attribution.h"

#include "faults/protocol.h"
#include "harness/support/str.h"

static bool touches(const Job *job, const Fault *fault, const char *region) {
    return str_equal(job_region_of_fault(job, fault), region);
}

static bool any_fault_touches(const Job *job, const char *region) {
    FOR_EACH (fault, job->c->faults)
        if (touches(job, fault, region)) return true;
    return false;
}

static const char *object_to_region(Pool *pool, const Job *job, const ErrorReport *error) {
    if (job->c->expect.region) return NULL;
    if (str_equal(error->evidence, EVIDENCE_CONSTRUCTED))
        return "the error is forged: code made it with no region full; if that is meant, expect `region: none`";
    /* To expect a StackOverflowError is to name the stack. */
    if (!job->c->faults.count || str_equal(error->region, "stack") || any_fault_touches(job, error->region))
        return NULL;
    return pool_format(pool, "no fault caused the error, whose region is %s; if that is meant, expect `region: %s`",
                       error->region, error->region);
}

static const char *object_to_moment(Pool *pool, const Job *job, const Observation *seen, const CaseReport *report) {
    const char *region = report->error->region, *objection = NULL;
    bool any_will_do = !any_fault_touches(job, region);
    for (size_t i = 0; i < job->c->faults.count; i++) {
        if (!any_will_do && !touches(job, &job->c->faults.items[i], region)) continue;
        FaultStage stage = seen->stages.items[i];
        if (stage == FAULT_IN_FORCE) return NULL;
        objection = pool_format(pool, "the error arose %s, so not because of it: %s",
                                stage == FAULT_AHEAD ? "before the fault fired" : "after the fault was lifted",
                                report->faults.items[i].plan);
    }
    return objection;
}

const char *attribution_objection(Pool *pool, const Job *job, const Observation *seen, const CaseReport *report) {
    if (!job->c->expect.error || !report->error) return NULL;
    const char *objection = object_to_region(pool, job, report->error);
    return objection ? objection : object_to_moment(pool, job, seen, report);
}
