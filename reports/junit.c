/* junit.c: JUnit XML. The root is one <testsuite>, the only form that Surefire's and Jenkins's schemas both accept. */
#include "reports/artifact.h"
#include "reports/describe.h"
#include "reports/text.h"
#include "reports/view.h"

#include <string.h>

enum { OUTPUT_LIMIT = 32 * 1024 };

static void put_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    text_put(stream, value, TEXT_LINE, text_markup_escapes);
    fputc('"', stream);
}

static void put_problem(FILE *stream, const char *element, const char *type, const char *message, const char *body) {
    fprintf(stream, "    <%s", element);
    put_attribute(stream, "message", message);
    if (type) put_attribute(stream, "type", type);
    fputc('>', stream);
    text_put(stream, body, TEXT_BLOCK, text_markup_escapes);
    fprintf(stream, "</%s>\n", element);
}

static void put_outputs(FILE *stream, const View *view, const CaseReport *report, bool errors) {
    TextList texts = {0};
    FOR_EACH (output, report->outputs) {
        if ((strcmp(output->stream, "stderr") == 0) != errors) continue;
        const char *path = pool_format(view->scratch, "%s/%s", view->folder, output->path);
        const char *text = artifact_excerpt(view->scratch, path, OUTPUT_LIMIT);
        if (text && *text) *LIST_ADD(view->scratch, texts) = text;
    }
    if (!texts.count) return;
    const char *element = errors ? "system-err" : "system-out";
    fprintf(stream, "    <%s>", element);
    text_put(stream, text_join(view->scratch, texts, "\n"), TEXT_BLOCK, text_markup_escapes);
    fprintf(stream, "</%s>\n", element);
}

static void open_case(FILE *stream, const char *group, const char *name, double seconds) {
    fputs("  <testcase", stream);
    put_attribute(stream, "name", name);
    put_attribute(stream, "classname", group);
    fprintf(stream, " time=\"%.3f\">\n", seconds);
}

static void put_case(FILE *stream, const View *view, const CaseReport *report) {
    const char *reason = describe_reason(report);
    open_case(stream, report->file, describe_name(view->scratch, report, view->grid.vms.count > 1), report->seconds);
    if (results_is_failure(report->status)) {
        put_problem(stream, report->status == CASE_FAILED ? "failure" : "error", results_status_names[report->status],
                    reason, describe_case_text(view->scratch, report, view->folder));
        put_outputs(stream, view, report, false);
        put_outputs(stream, view, report, true);
    } else if (report->status == CASE_KNOWN_FAILURE) {
        put_problem(stream, "skipped", NULL, pool_format(view->scratch, "known failure: %s", reason), NULL);
    } else if (report->status == CASE_SKIPPED) {
        put_problem(stream, "skipped", NULL, reason, NULL);
    }
    fputs("  </testcase>\n", stream);
}

void junit_write(FILE *stream, const View *view) {
    const Results *results = view->results;
    StatusCounts counts = results_count(results);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuite name=\"spillway\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\""
            " time=\"%.3f\">\n",
            results->cases.count + results->incomplete, counts.of[CASE_FAILED],
            counts.of[CASE_ERROR] + results->incomplete, counts.of[CASE_SKIPPED] + counts.of[CASE_KNOWN_FAILURE],
            results->seconds);
    FOR_EACH (report, results->cases) put_case(stream, view, report);
    if (results->incomplete) { /* JUnit has no mark for it, and a run cut short must not show green */
        open_case(stream, "spillway", "the run finishes", 0);
        put_problem(stream, "error", "incomplete", describe_incomplete(view->scratch, results), NULL);
        fputs("  </testcase>\n", stream);
    }
    fputs("</testsuite>\n", stream);
}
