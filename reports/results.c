/* results.c: what every view asks of the result model. */
#include "reports/results.h"

#include <string.h>
#include <time.h>

const char *const results_status_names[CASE_STATUS_COUNT] = {
    [CASE_ERROR] = "error",
    [CASE_FAILED] = "failed",
    [CASE_PASSED] = "passed",
    [CASE_SKIPPED] = "skipped",
    [CASE_KNOWN_FAILURE] = "known-failure",
};

const char *const results_mark_names[MARK_KIND_COUNT] = {
    [MARK_COLLECTION] = "collection",
    [MARK_INJECTION] = "injection",
    [MARK_RELEASE] = "release",
    [MARK_ERROR] = "error",
};

Results results_begin(void) {
    Results results = {0};
    char stamp[sizeof "2027-01-31T12:00:00Z"] = "";
    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    results.started = pool_copy(&results.pool, stamp);
    return results;
}

StatusCounts results_count(const Results *results) {
    StatusCounts counts = {0};
    FOR_EACH (report, results->cases) counts.of[report->status]++;
    return counts;
}

bool results_is_failure(CaseStatus status) { return status == CASE_FAILED || status == CASE_ERROR; }

size_t results_failures(const Results *results) {
    StatusCounts counts = results_count(results);
    return counts.of[CASE_FAILED] + counts.of[CASE_ERROR];
}

static int by_order(const void *left, const void *right) {
    const CaseReport *a = left, *b = right;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    int by_file = strcmp(a->file, b->file), by_name = strcmp(a->name, b->name); /* merged runs share numbers */
    return by_file ? by_file : by_name ? by_name : strcmp(a->vm, b->vm);
}

void results_sort(Results *results) { LIST_SORT(results->cases, by_order); }

char *results_case_identity(Pool *pool, const CaseReport *report) {
    return pool_format(pool, "%zu %zu %s%s%s", strlen(report->file), strlen(report->name), report->file, report->name,
                       report->vm);
}
