/* command_compare.c: `spillway compare`, which shows regressions and fixes between two result folders. */
#include "harness/commands/command.h"
#include "reports/compare.h"
#include "reports/describe.h"
#include "reports/reports.h"

static Status compare(const Arguments *arguments) {
    static Results before, after;
    const char *old_path = arguments->operands.items[0], *new_path = arguments->operands.items[1];
    if (!reports_read(&before, old_path) || !reports_read(&after, new_path)) return STATUS_BAD_INPUT;
    Comparison comparison = compare_results(arguments->pool, &before, &after);
    compare_write(stdout, &comparison);
    fflush(stdout);
    if (before.incomplete) status_report(STATUS_OK, "%s: %s", old_path, describe_incomplete(arguments->pool, &before));
    if (after.incomplete)
        return status_report(STATUS_FAILED, "%s: %s", new_path, describe_incomplete(arguments->pool, &after));
    if (!comparison.shared) return status_report(STATUS_BAD_INPUT, "the two runs have no case in common");
    return comparison.of[CHANGE_REGRESSION] || comparison.of[CHANGE_NEW_FAILURE] ? STATUS_FAILED : STATUS_OK;
}

const Command command_compare = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Show regressions and fixes between two result folders",
    .examples = "spillway compare last-release spillway-out\n",
    .least_operands = 2,
    .most_operands = 2,
    .run = compare,
};
