/* sample.c: see sample.h. */
#include "tests/reports/sample.h"

#include "reports/artifact.h"
#include "reports/coverage.h"
#include "reports/reports.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char sample_hostile_text[] =
    "</script><img src=x onerror=\"document.title='pwned'\"> ]]> &amp; <!-- `|``` "
    "[link](x) \\ # SKIP \x1b[2J\x07\r\xff\xc0\xaf\xed\xa0\x80\xef\xbf\xbf\xe2\x80\xa8 caf\xc3\xa9 "
    "%0A ##[error]x\nok 99\n1..0\nBail out!\n::error::x\n```\n# heading\nend_of_record";

CaseReport *sample_add_case(Results *results, const char *name, const char *vm, CaseStatus status) {
    CaseReport *report = LIST_ADD(&results->pool, results->cases);
    *report = (CaseReport){.file = "suite.yaml",
                           .name = name,
                           .vm = vm,
                           .status = status,
                           .line = 31,
                           .order = results->planned++,
                           .seconds = 0.04};
    if (status != CASE_PASSED) *LIST_ADD(&results->pool, report->reasons) = "the reason";
    return report;
}

static void add_coverage(Results *results, const CaseReport *report, const char *text) {
    Pool *pool = &results->pool;
    const Counter counters[] = {
        {COUNTER_METHOD, 1, .name = text, .count = 1},
        {COUNTER_LINE, 1, .count = 3},
        {COUNTER_LINE, 2, .count = 1},
        {COUNTER_LINE, 3, .count = 0},
        {COUNTER_BRANCH, 1, .outcome = 0, .count = 3},
        {COUNTER_BRANCH, 1, .outcome = 1, .count = 0},
        {COUNTER_ALLOCATION, 2, .count = 2},
        {COUNTER_CALL, 3, .count = 0},
        {COUNTER_HANDLER, 2, .count = 0},
        {COUNTER_FAULTED_HANDLER, 2, .count = 1},
    };
    if (!results->coverage) results->coverage = POOL_NEW(pool, Coverage);
    CoverageRecord *record = LIST_ADD(pool, results->coverage->records);
    record->test = coverage_test_name(pool, report);
    record->source = coverage_inline_path(pool, report->sources.items);
    for (size_t i = 0; i < sizeof counters / sizeof *counters; i++) *LIST_ADD(pool, record->counters) = counters[i];
}

static void add_usage(Pool *pool, CaseReport *report, const char *region) {
    enum { SAMPLES = 1000, PEAK_AT = 777, LIMIT = 32 << 20 };
    UsageSeries *series = LIST_ADD(pool, report->usage);
    *series = (UsageSeries){.region = region, .limit = LIMIT};
    for (int i = 0; i < SAMPLES; i++)
        *LIST_ADD(pool, series->samples) = (UsageSample){i / 1000.0, i == PEAK_AT ? LIMIT : i << 12};
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++)
        *LIST_ADD(pool, report->marks) = (UsageMark){kind / 4.0, kind, region};
}

CaseReport *sample_add_full_case(Results *results, const char *text, const char *vm) {
    Pool *pool = &results->pool;
    CaseReport *report = sample_add_case(results, text, vm, CASE_FAILED);
    report->file = report->why = report->replay = report->rerun = report->diagnosis = report->reasons.items[0] = text;
    *LIST_ADD(pool, report->tags) = text;
    *LIST_ADD(pool, report->notes) = text;
    report->error = POOL_NEW(pool, ErrorReport);
    *report->error = (ErrorReport){text, text, text, text, text, true, {0}};
    *LIST_ADD(pool, report->error->frames) = text;
    *LIST_ADD(pool, report->error->frames) = "Cache.put(Cache.java:2)";
    *LIST_ADD(pool, report->checks) = (CheckReport){text, text, text, false};
    *LIST_ADD(pool, report->faults) = (FaultReport){text, true, text};
    *LIST_ADD(pool, report->sources) = (SourceReport){"Cache.java", pool_format(pool, "first\nsecond\n%s\n", text)};
    *LIST_ADD(pool, report->outputs) = (OutputReport){"stdout", pool_format(pool, "logs/%d.txt", (int)report->order)};
    report->sweep = POOL_NEW(pool, SweepReport);
    *report->sweep = (SweepReport){.points = 305, .tried = 20};
    *LIST_ADD(pool, report->sweep->findings) = (FindingReport){
        .kind = text, .region = text, .detail = text, .count = 2, .frames = report->error->frames, .replay = text};
    add_usage(pool, report, text);
    add_coverage(results, report, text);
    return report;
}

bool sample_write(Results *results, const char *folder, const char *output) {
    OutDir *out = reports_open(folder);
    if (!out) return false;
    bool written = true;
    FOR_EACH (report, results->cases)
        FOR_EACH (file, report->outputs) written &= outdir_write(out, file->path, output, strlen(output));
    written &= reports_write(out, results);
    return outdir_close(out) && written;
}

int sample_setup(void **state) {
    static Results results;
    results = results_begin();
    *state = &results;
    char folder[] = "scratch-XXXXXX";
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    return remove(path);
}

int sample_teardown(void **state) {
    pool_free(&((Results *)*state)->pool);
    char *folder = getcwd(NULL, 0);
    int failed = chdir("..") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return -failed;
}

const char *sample_read(Results *results, const char *path) {
    size_t length;
    const char *text = artifact_read(&results->pool, path, &length);
    return text ? text : "";
}

void sample_put(const char *path, const char *text) {
    FILE *stream = pool_require(fopen(path, "w"));
    fputs(text, stream);
    fclose(stream);
}
