/* command_merge.c: `spillway merge`, which joins result folders and exits as the one whole run would have. */
#include "harness/commands/coverage_options.h"
#include "harness/run/record.h"
#include "harness/support/disk.h"
#include "harness/support/str.h"
#include "reports/console.h"
#include "reports/coverage.h"
#include "reports/grid.h"
#include "reports/merge.h"
#include "reports/reports.h"

#include <errno.h>

static const Option options[] = {
    {"out", "DIR", "write the joined reports there (default: " RECORD_DEFAULT_OUT ")", 0},
    FAIL_UNDER_OPTION,
    {0},
};

static bool lies_in(Pool *pool, const char *path, const char *folder) {
    while (!disk_exists(path) && !str_equal(path, disk_folder_of(pool, path))) path = disk_folder_of(pool, path);
    const char *inner = disk_resolve(pool, path), *outer = disk_resolve(pool, folder);
    return inner && outer && str_starts(pool_format(pool, "%s/", inner), pool_format(pool, "%s/", outer));
}

static bool read_parts(const Arguments *arguments, const char *out_path, MergePart *parts) {
    Pool *pool = arguments->pool;
    for (size_t i = 0; i < arguments->operands.count; i++) {
        parts[i].folder = arguments->operands.items[i];
        if (!reports_read(&parts[i].results, parts[i].folder)) return false;
        if (!lies_in(pool, out_path, parts[i].folder)) continue;
        command_misuse(arguments->command, "--out must lie outside %s, which is being merged", parts[i].folder);
        return false;
    }
    TextList problems = merge_check(pool, parts, arguments->operands.count);
    FOR_EACH (problem, problems) text_complain("%s", *problem);
    return !problems.count;
}

static void show(Pool *pool, const Results *merged, const char *out_path) {
    Console console = console_open(stdout, out_path, 0, grid_of(pool, merged).vms.count);
    FOR_EACH (report, merged->cases)
        if (results_is_failure(report->status)) console_case(&console, report);
    console_summary(&console, merged);
}

static Status judge(Pool *pool, const Results *merged, const CoverageFloor *floor) {
    const char *shortfall = coverage_shortfall(pool, merged->coverage, floor);
    if (shortfall) return status_report(STATUS_FAILED, "%s", shortfall);
    if (merged->incomplete || results_failures(merged)) return STATUS_FAILED;
    if (results_count(merged).of[CASE_SKIPPED] < merged->cases.count) return STATUS_OK;
    return status_report(STATUS_BAD_INPUT, "every case was skipped");
}

static Status merge(const Arguments *arguments) {
    static Results merged;
    const char *out_path = command_value(arguments, "out", RECORD_DEFAULT_OUT);
    CoverageFloor floor = {0};
    if (!coverage_options_read_floor(arguments, &floor)) return STATUS_BAD_INPUT;
    MergePart *parts = pool_alloc(arguments->pool, arguments->operands.count * sizeof *parts);
    if (!read_parts(arguments, out_path, parts)) return STATUS_BAD_INPUT;
    OutDir *out = reports_open(out_path);
    if (!out) return status_of_cause(errno);
    bool written = merge_join(&merged, out, parts, arguments->operands.count) && reports_write(out, &merged);
    if (!outdir_close(out) || !written) return STATUS_BROKEN;
    show(arguments->pool, &merged, out_path);
    return judge(arguments->pool, &merged, &floor);
}

const Command command_merge = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "Join the results of shards, or of runs on different VMs",
    .examples = "spillway merge shards/*\n"
                "spillway merge shards/* --out all --fail-under lines=80,faults=50\n",
    .options = options,
    .least_operands = 1,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = merge,
};
