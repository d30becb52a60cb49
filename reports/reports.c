/* reports.c: which file each view goes to. To add a report, add its row to `files`. */
#include "reports/reports.h"

#include "reports/file.h"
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

typedef struct {
    const char *name;
    void (*write)(FILE *stream, const View *view);
} ReportFile;

static const ReportFile files[] = {
    {RESULTS_FILE, write_json},
    {"junit.xml", junit_write},
    {"results.tap", tap_write},
    {"summary.md", markdown_write},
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
    FILE *stream = pool_require(open_memstream(&bytes, &length));
    file->write(stream, view);
    bool whole = !ferror(stream);
    fclose(stream);
    pool_require(whole ? bytes : NULL);
    bool written = !length || outdir_write(out, file->name, bytes, length);
    free(bytes);
    return written;
}

bool reports_write(OutDir *out, Results *results) {
    results_sort(results);
    Pool scratch = {0};
    View view = {results, outdir_path(out), grid_of(&scratch, results), &scratch};
    bool written = true;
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

static bool reject(const char *path, const char *problem) {
    fputs("spillway: error: ", stderr);
    text_put_logged(stderr, path);
    fputs(": ", stderr);
    text_put_logged(stderr, problem);
    fputc('\n', stderr);
    return false;
}

bool reports_read(Results *results, const char *folder) {
    const char *path = pool_format(&results->pool, "%s/" RESULTS_FILE, folder);
    Pool scratch = {0};
    size_t length;
    const char *bytes = file_read(&scratch, path, &length);
    const char *problem = bytes ? results_from_json(results, bytes, length) : strerror(errno);
    pool_free(&scratch);
    return !problem || reject(path, problem);
}
