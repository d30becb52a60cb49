/* console.c: the view for a terminal or a CI log. */
#include "reports/console.h"

#include "reports/describe.h"
#include "reports/text.h"
#include "reports/view.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RED "1;31"
#define DIM "2"

enum { BAR_WIDTH = 24, COLUMN_WIDTH = 7, WHOLE_TABLE_ROWS = 40 };

static const char *const status_colours[CASE_STATUS_COUNT] = {
    [CASE_ERROR] = "1;35", [CASE_FAILED] = RED,         [CASE_PASSED] = "32",
    [CASE_SKIPPED] = "33", [CASE_KNOWN_FAILURE] = "36",
};

static bool variable_is(const char *name, const char *value) {
    const char *set = getenv(name);
    return strcmp(set ? set : "", value) == 0;
}

Console console_open(FILE *stream, const char *out_path, size_t planned, size_t vm_count) {
    bool terminal = isatty(fileno(stream)) && !variable_is("TERM", "dumb");
    return (Console){.stream = stream,
                     .out_path = out_path,
                     .planned = planned,
                     .name_vms = vm_count > 1,
                     .terminal = terminal,
                     .colour = terminal && variable_is("NO_COLOR", "")};
}

static void paint(const Console *console, const char *colour, const char *text) {
    if (console->colour) fprintf(console->stream, "\033[%sm", colour);
    text_put_logged(console->stream, text);
    if (console->colour) fputs("\033[0m", console->stream);
}

static void put_bar(const Console *console) {
    fputc('[', console->stream);
    for (size_t i = 0; i < BAR_WIDTH; i++)
        fputc(i * console->planned < console->finished * BAR_WIDTH ? '=' : ' ', console->stream);
    fprintf(console->stream, "] %zu/%zu", console->finished, console->planned);
    if (console->failures) fprintf(console->stream, ", %zu failed", console->failures);
}

void console_progress(Console *console, const char *activity) {
    if (console->progress_shown) fputs("\r\033[K", console->stream);
    console->progress_shown = console->terminal && activity;
    if (console->progress_shown) {
        fputs("\033[?7l", console->stream); /* a line that wrapped could not be erased */
        put_bar(console);
        fputs("  ", console->stream);
        paint(console, DIM, activity);
        fputs("\033[?7h", console->stream);
    }
    fflush(console->stream);
}

static void put_details(const Console *console, Pool *pool, const CaseReport *report) {
    DetailList details = describe_case(pool, report, console->out_path);
    FOR_EACH (detail, details) {
        paint(console, DIM, pool_format(pool, "  %s", describe_label(pool, detail)));
        text_put_logged(console->stream, detail->text);
        fputc('\n', console->stream);
    }
}

static const char *remark_on(Pool *pool, const CaseReport *report) {
    if (results_is_failure(report->status)) return describe_place(pool, report);
    if (report->status != CASE_PASSED) return describe_reason(report);
    const char *notes = report->notes.count ? text_join(pool, report->notes, "; ") : NULL;
    if (!report->sweep) return notes;
    return pool_format(pool, "%s%s%s", describe_sweep(pool, report->sweep), notes ? "; " : "", notes ? notes : "");
}

void console_case(Console *console, const CaseReport *report) {
    Pool scratch = {0};
    console_progress(console, NULL);
    paint(console, status_colours[report->status],
          pool_format(&scratch, "%-5s", describe_status_words[report->status]));
    fprintf(console->stream, "%6.2fs  ", report->seconds);
    text_put_logged(console->stream, describe_name(&scratch, report, console->name_vms));
    const char *remark = remark_on(&scratch, report);
    if (remark) paint(console, DIM, pool_format(&scratch, "  (%s)", remark));
    fputc('\n', console->stream);
    if (results_is_failure(report->status) || (report->sweep && report->sweep->findings.count))
        put_details(console, &scratch, report);
    console->finished++;
    console->failures += results_is_failure(report->status);
    console_progress(console, console->finished < console->planned ? "" : NULL);
    pool_free(&scratch);
}

static void put_table_row(const Console *console, const View *view, const GridRow *row) {
    FOR_EACH (vm, view->grid.vms) {
        const CaseReport *report = grid_cell(row, *vm);
        paint(console, report ? status_colours[report->status] : DIM,
              pool_format(view->scratch, "%-*s", COLUMN_WIDTH, report ? describe_status_words[report->status] : "-"));
    }
    text_put_logged(console->stream, row->first->name);
    fputc('\n', console->stream);
}

/* VMs are numbered, because a name with flags in it is too wide for a column. */
static void put_table(const Console *console, const View *view) {
    const Grid *grid = &view->grid;
    for (size_t i = 0; i < grid->vms.count; i++) {
        fprintf(console->stream, "\nVM %zu: ", i + 1);
        text_put_logged(console->stream, grid->vms.items[i]);
    }
    fputs("\n\n", console->stream);
    for (size_t i = 0; i < grid->vms.count; i++) fprintf(console->stream, "VM %-*zu", COLUMN_WIDTH - 3, i + 1);
    fputs("case\n", console->stream);
    int64_t folded = 0;
    FOR_EACH (row, grid->rows) {
        if (grid->rows.count > WHOLE_TABLE_ROWS && grid_row_passed(grid, row))
            folded++;
        else
            put_table_row(console, view, row);
    }
    if (folded) fprintf(console->stream, "%s passed on every VM\n", text_count(view->scratch, folded, "other case"));
}

static void put_line(const Console *console, const char *colour, const char *text) {
    paint(console, colour, text);
    fputc('\n', console->stream);
}

void console_summary(Console *console, const Results *results) {
    Pool scratch = {0};
    View view = view_of(&scratch, results, console->out_path);
    console_progress(console, NULL);
    if (view.grid.vms.count > 1) put_table(console, &view);
    if (variable_is("GITHUB_ACTIONS", "true")) github_write_annotations(console->stream, &view);

    fputc('\n', console->stream);
    if (results->incomplete) put_line(console, RED, describe_incomplete(&scratch, results));
    put_line(console, results_failures(results) ? RED : "1",
             pool_format(&scratch, "%s, in %.2fs", describe_totals(&scratch, results), results->seconds));
    const char *coverage = view_coverage_totals(&view);
    if (coverage) fprintf(console->stream, "coverage: %s\n", coverage);
    put_line(console, DIM, pool_format(&scratch, "report: %s/index.html", console->out_path));
    fflush(console->stream);
    pool_free(&scratch);
}
