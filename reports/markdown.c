/* markdown.c: a summary for a job page or a pull request. Users' text appears only as code, where nothing renders. */
#include "reports/describe.h"
#include "reports/text.h"
#include "reports/view.h"

#include <string.h>

/* GitHub drops a step summary over 1 MiB, so only so much is shown. */
enum { SHOWN_ROWS = 100, SHOWN_FAILURES = 50, LONGEST_SPAN = 300, LONGEST_BLOCK = 2000 };

static const char *shortened(Pool *pool, const char *text, int limit) {
    return strlen(text) <= (size_t)limit ? text : pool_format(pool, "%.*s...", limit, text);
}

/* A run of backticks that `text` cannot close. */
static const char *fence_for(Pool *pool, const char *text, size_t least) {
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") >= least) least = strspn(at, "`") + 1;
    return memset(pool_alloc(pool, least + 1), '`', least);
}

static void put_span(FILE *stream, Pool *pool, const char *text) {
    static TextEscapes no_bars = {['|'] = "\\x7c"}; /* a bar ends a table cell even inside code */
    text = shortened(pool, text, LONGEST_SPAN);
    const char *fence = fence_for(pool, text, 1);
    const char *padding = strlen(fence) > 1 || !*text ? " " : "";
    fprintf(stream, "%s%s", fence, padding);
    text_put(stream, text, TEXT_LINE, no_bars);
    fprintf(stream, "%s%s", padding, fence);
}

static void put_row(FILE *stream, const View *view, const GridRow *row) {
    fputs("| ", stream);
    put_span(stream, view->scratch, row->first->name);
    FOR_EACH (vm, view->grid.vms) {
        const CaseReport *report = grid_cell(row, *vm);
        const char *bold = report && results_is_failure(report->status) ? "**" : "";
        fprintf(stream, " | %s%s%s", bold, report ? results_status_names[report->status] : "", bold);
    }
    fputs(" |\n", stream);
}

static void put_table_head(FILE *stream, const View *view) {
    fputs("\n| Cases that did not pass everywhere |", stream);
    FOR_EACH (vm, view->grid.vms) {
        fputc(' ', stream);
        put_span(stream, view->scratch, *vm);
        fputs(" |", stream);
    }
    fputs("\n|---|", stream);
    FOR_EACH (vm, view->grid.vms) fputs("---|", stream);
    fputc('\n', stream);
}

static void put_rest(FILE *stream, size_t count, size_t shown) {
    if (count > shown) fprintf(stream, "\nAnother %zu are in `index.html`.\n", count - shown);
}

static void put_table(FILE *stream, const View *view) {
    size_t count = 0;
    FOR_EACH (row, view->grid.rows) {
        if (grid_row_passed(&view->grid, row)) continue;
        if (count == 0) put_table_head(stream, view);
        if (count++ < SHOWN_ROWS) put_row(stream, view, row);
    }
    put_rest(stream, count, SHOWN_ROWS);
}

static void put_failure(FILE *stream, const View *view, const CaseReport *report) {
    Pool *pool = view->scratch;
    fprintf(stream, "\n### %s ", describe_status_words[report->status]);
    put_span(stream, pool, describe_name(pool, report, view->grid.vms.count > 1));
    fputs(" in ", stream);
    put_span(stream, pool, describe_place(pool, report));
    const char *details = shortened(pool, describe_case_text(pool, report, view->folder), LONGEST_BLOCK);
    const char *fence = fence_for(pool, details, 3);
    fprintf(stream, "\n\n%stext\n%s\n%s\n", fence, text_as(pool, details, TEXT_BLOCK), fence);
}

void markdown_write(FILE *stream, const View *view) {
    const Results *results = view->results;
    fprintf(stream, "## Spillway\n\n%s, in %.1f s.\n", describe_totals(view->scratch, results), results->seconds);
    if (results->incomplete) fprintf(stream, "\n**Warning: %s.**\n", describe_incomplete(view->scratch, results));
    const char *coverage = view_coverage_totals(view);
    if (coverage) fprintf(stream, "\nCoverage: %s.\n", coverage);
    put_table(stream, view);
    size_t count = 0;
    FOR_EACH (report, results->cases)
        if (results_is_failure(report->status) && count++ < SHOWN_FAILURES) put_failure(stream, view, report);
    put_rest(stream, count, SHOWN_FAILURES);
}
