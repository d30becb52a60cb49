/* reports.c: which file each view goes to. To add a report, add its row to `files`. */
#include "reports/reports.h"

#include "reports/artifact.h"
#include "reports/lcov.h"
#include "reports/results_json.h"
#include "reports/text.h"
#include "reports/view.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void write_json(FILE *stream, const View *view) {
    json_t *json = results_to_json(view->results);
    json_dumpf(json, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(json);
}

static void write_coverage(FILE *stream, const View *view) {
    lcov_write(stream, &view->by_test, LCOV_EXECUTION, view->folder);
}

static void write_fault_coverage(FILE *stream, const View *view) {
    lcov_write(stream, &view->by_test, LCOV_FAULTS, view->folder);
}

typedef struct {
    const char *name;
    void (*write)(FILE *stream, const View *view);
} ReportFile;

/* results.json comes after the files that it refers to. */
static const ReportFile files[] = {
    {COVERAGE_FILE, write_coverage}, {COVERAGE_FAULT_FILE, write_fault_coverage},
    {RESULTS_FILE, write_json},      {"junit.xml", junit_write},
    {"results.tap", tap_write},      {"summary.md", markdown_write},
    {"index.html", html_write},
};
enum { FILE_COUNT = sizeof files / sizeof *files };

OutDir *reports_open(const char *path) {
    const char *names[FILE_COUNT + 1] = {0};
    for (size_t i = 0; i < FILE_COUNT; i++) names[i] = files[i].name;
    return outdir_open(path, names);
}

/* A view with nothing to say leaves no file: an empty one would pass for a result. */
static bool write_file(OutDir *out, const ReportFile *file, const View *view) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = pool_open_memstream(&bytes, &length);
    file->write(stream, view);
    fclose(stream);
    bool written = !length || outdir_write(out, file->name, bytes, length);
    free(bytes);
    return written;
}

static int compare_to_source(const void *path, const void *record) {
    return strcmp(path, ((const CoverageRecord *)record)->source);
}

/* Gives genhtml a file for each inline program that the coverage names. */
static bool write_inline_sources(OutDir *out, const View *view) {
    const CoverageRecord *records = view->by_source.records.items;
    if (!records) return true;
    FOR_EACH (report, view->results->cases) {
        FOR_EACH (source, report->sources) {
            const char *path = coverage_inline_path(view->scratch, source);
            bool wanted = bsearch(path, records, view->by_source.records.count, sizeof *records, compare_to_source);
            if (wanted && !outdir_has(out, path) && !outdir_write(out, path, source->text, strlen(source->text)))
                return false;
        }
    }
    return true;
}

bool reports_write(OutDir *out, Results *results) {
    results_sort(results);
    Pool scratch = {0};
    View view = view_of(&scratch, results, outdir_path(out));
    bool written = write_inline_sources(out, &view);
    for (size_t i = 0; written && i < FILE_COUNT; i++) written = write_file(out, &files[i], &view);
    pool_free(&scratch);
    return written;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool reports_checkpoint(OutDir *out, const Results *results) {
    enum { REST_PER_SECOND_WRITING = 50 }; /* so checkpoints cost a run at most 2% */
    static double due;
    double start = now();
    if (start < due) return true;
    Results so_far = *results;
    so_far.pool = (Pool){0};
    so_far.incomplete = true;
    so_far.cases.items = (CaseReport *)pool_copy_bytes(&so_far.pool, results->cases.items,
                                                       results->cases.count * sizeof *results->cases.items);
    bool written = reports_write(out, &so_far);
    pool_free(&so_far.pool);
    due = now() + REST_PER_SECOND_WRITING * (now() - start);
    return written;
}

static bool accept_file(const char *path, const char *problem) {
    if (problem) text_complain("%s: %s", path, problem);
    return !problem;
}

static bool read_coverage(Results *results, Pool *scratch, const char *folder, LcovFlavour flavour) {
    const char *path =
        pool_format(scratch, "%s/%s", folder, flavour == LCOV_FAULTS ? COVERAGE_FAULT_FILE : COVERAGE_FILE);
    size_t length;
    const char *text = artifact_read(scratch, path, &length);
    if (!text && errno == ENOENT && flavour == LCOV_FAULTS) return true; /* a program may have no fault sites */
    return accept_file(path, text ? lcov_read(&results->pool, results->coverage, text, flavour) : strerror(errno));
}

bool reports_read(Results *results, const char *folder) {
    Pool scratch = {0};
    const char *path = pool_format(&scratch, "%s/" RESULTS_FILE, folder);
    size_t length;
    const char *bytes = artifact_read(&scratch, path, &length);
    bool read = accept_file(path, bytes ? results_from_json(results, bytes, length) : strerror(errno));
    if (read && results->coverage)
        read = read_coverage(results, &scratch, folder, LCOV_EXECUTION) &&
               read_coverage(results, &scratch, folder, LCOV_FAULTS);
    pool_free(&scratch);
    return read;
}
