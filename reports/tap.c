/* tap.c: the Test Anything Protocol, version 13. A known failure is a TODO test; an incomplete run bails out. */
#include "reports/describe.h"
#include "reports/text.h"
#include "reports/view.h"

/* A `#` in a description would start a directive. Not every reader honours `\#`, so it is spelled out. */
static TextEscapes description_escapes = {['#'] = "\\x23"};
static TextEscapes yaml_escapes = {['"'] = "\\\"", ['\\'] = "\\\\", ['#'] = "\\x23", ['\n'] = "\\n"};

static void put_scalar(FILE *stream, const char *prefix, const char *text) {
    fprintf(stream, "%s\"", prefix);
    text_put(stream, text, TEXT_BLOCK, yaml_escapes);
    fputs("\"\n", stream);
}

static void put_diagnostics(FILE *stream, const View *view, const CaseReport *report) {
    fputs("  ---\n", stream);
    put_scalar(stream, "  message: ", describe_reason(report));
    put_scalar(stream, "  severity: ", results_status_names[report->status]);
    put_scalar(stream, "  at: ", describe_place(view->scratch, report));
    put_scalar(stream, "  details: ", describe_case_text(view->scratch, report, view->folder));
    fputs("  ...\n", stream);
}

static void put_case(FILE *stream, const View *view, const CaseReport *report, size_t number) {
    bool skipped = report->status == CASE_SKIPPED;
    fprintf(stream, "%sok %zu - ", report->status == CASE_PASSED || skipped ? "" : "not ", number);
    text_put(stream, describe_name(view->scratch, report, view->grid.vms.count > 1), TEXT_LINE, description_escapes);
    if (skipped || report->status == CASE_KNOWN_FAILURE) {
        fputs(skipped ? " # SKIP " : " # TODO ", stream);
        text_put(stream, describe_reason(report), TEXT_LINE, description_escapes);
    }
    fputc('\n', stream);
    if (results_is_failure(report->status)) put_diagnostics(stream, view, report);
}

void tap_write(FILE *stream, const View *view) {
    const Results *results = view->results;
    fprintf(stream, "TAP version 13\n1..%zu\n", results->cases.count);
    for (size_t i = 0; i < results->cases.count; i++) put_case(stream, view, &results->cases.items[i], i + 1);
    if (results->incomplete) fprintf(stream, "Bail out! %s\n", describe_incomplete(view->scratch, results));
}
