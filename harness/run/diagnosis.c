#include "harness/run/diagnosis.h"

#include "explain/explain.h"
#include "harness/run/launch.h"
#include "harness/support/str.h"

static bool lays_ballast(const Case *c) {
    FOR_EACH (fault, c->faults)
        if (fault->exhausts) return true;
    return false;
}

static void read_dump(Pool *pool, const Job *job, const Launch *launch, CaseReport *report) {
    if (!disk_exists(launch->heap_dump)) {
        STR_ADDF(pool, &report->notes, "no diagnosis: the run that records it %s before any error",
                 process_describe_end(pool, &launch->process));
        return;
    }
    ExplainFacts facts = {.region = explain_region_named(report->error->region),
                          .may_have_ballast = lays_ballast(job->c)};
    Explanation explanation = explain_dump(pool, launch->heap_dump, &facts);
    report->diagnosis = explanation.text;
    if (explanation.problem) STR_ADDF(pool, &report->notes, "no diagnosis: %s", explanation.problem);
}

void diagnosis_add(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, CaseReport *report) {
    if (!job->vm->vendor->inspects) {
        if (options->explain) str_add(pool, &report->notes, "a diagnosis needs the built-in VM");
        return;
    }
    Pool scratch = {0};
    RunOptions recording = {.most_memory = options->most_memory,
                            .most_output = options->most_output,
                            .heap_dump = "diagnosis.hprof",
                            .is_dispensable = true};
    str_add(&scratch, &recording.vm_flags, "-XX:+SpillwayRecordSites");
    Launch launch;
    if (launch_run(&scratch, job, &recording, seed, &launch))
        read_dump(pool, job, &launch, report);
    else
        str_add(pool, &report->notes, "no diagnosis: the run that records it could not be made");
    launch_remove_files(&launch);
    pool_free(&scratch);
}
