#include "harness/commands/replay_point.h"

#include "harness/cases/case_text.h"
#include "harness/run/sweep_confirm.h"
#include "harness/run/sweep_verdict.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <string.h>

const char *replay_point_split_token(Pool *pool, const char *token, int64_t *request) {
    const char *separator = strchr(token, SWEEP_TOKEN_SEPARATOR);
    *request = 0;
    if (!separator || !units_parse_integer(separator + 1, 1, INT64_MAX, request)) return token;
    return pool_copy_bytes(pool, token, separator - token);
}

static const FindingReport *finding_of(const Attempt *attempt, const char *purpose) {
    const SweepReport *sweep = attempt->report.sweep;
    if (sweep && sweep->findings.count) return sweep->findings.items;
    status_report(STATUS_BAD_INPUT, "there is nothing to %s: that point shows no finding now%s%s", purpose,
                  attempt->report.reasons.count ? "; " : "",
                  attempt->report.reasons.count ? attempt->report.reasons.items[0] : "");
    return NULL;
}

Status replay_point_confirm(Pool *pool, const Case *c, Vm *vm, const RunOptions *options, Attempt *attempt) {
    if (!finding_of(attempt, "confirm")) return STATUS_BAD_INPUT;
    Case plain = *c; /* as a sweep it would be skipped there */
    plain.sweep = NULL;
    plain.program.main = attempt->report.sweep->workload;
    Job job = job_prepare(pool, &plain, vm, options->seed);
    if (job.skip) return status_report(STATUS_BAD_INPUT, "not confirmed on %s: %s", vm->spec, job.skip);
    Status status = job_build_all(pool, (Jobs){&job, 1, 1}, 1);
    if (status != STATUS_OK) return status;
    plain = *job.c;
    plain.sweep = c->sweep;
    job.c = &plain;
    job.main_class = attempt->report.sweep->workload;
    Attempt found = *attempt;
    AttemptEnd end = sweep_confirm(pool, &job, options, &found, attempt);
    attempt_close(&found);
    return end == ATTEMPT_JUDGED ? STATUS_OK : STATUS_BROKEN;
}

Status replay_point_save(Pool *pool, const Job *job, const Attempt *attempt, const char *path) {
    const FindingReport *finding = finding_of(attempt, "save");
    if (!finding) return STATUS_BAD_INPUT;
    const Sweep *whole = job->c->sweep;
    Sweep sweep = {job->main_class, .always = whole->always, .budget = whole->budget, .every_call = whole->every_call,
                   .jdk_internals = whole->jdk_internals};
    str_add(pool, &sweep.regions, finding->region);
    str_add(pool, &sweep.fail_on, finding->kind);
    /* A signature ends with the program's innermost method, which will still be there after a repair. */
    if (finding->frames.count) str_add(pool, &sweep.include, strrchr(finding->signature, ' ') + 1);
    Case saved = *job->c;
    saved.sweep = &sweep;
    saved.name = finding->signature;
    saved.why = pool_format(pool, "A sweep found this: %s", finding->detail);
    const char *folder = disk_resolve(pool, disk_folder_of(pool, path));
    Bytes text = case_text_of_sweep(pool, &saved, folder ? folder : "");
    if (!text.data) return status_report(STATUS_BAD_INPUT, "cannot save the case: one of its paths is not UTF-8");
    FILE *file = fopen(path, "wx");
    bool written = file && fwrite(text.data, 1, text.length, file) == text.length;
    if (file && fclose(file) == 0 && written) return STATUS_OK;
    return status_report(STATUS_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
}
