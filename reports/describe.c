/* describe.c: the wording of cases and totals. */
#include "reports/describe.h"

#include "reports/text.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_FRAMES = 5, SHOWN_ALIKE = 3 };

const char *const describe_status_words[CASE_STATUS_COUNT] = {
    [CASE_ERROR] = "ERROR",  [CASE_FAILED] = "FAIL",         [CASE_PASSED] = "PASS",
    [CASE_SKIPPED] = "SKIP", [CASE_KNOWN_FAILURE] = "KNOWN",
};

static const char *or_else(const char *text, const char *otherwise) { return text ? text : otherwise; }

static void add(Pool *pool, DetailList *details, const char *label, const char *text) {
    TextList lines = text_lines(pool, text);
    FOR_EACH (line, lines) *LIST_ADD(pool, *details) = (Detail){line == lines.items ? label : "", *line};
}

static void add_frames(Pool *pool, DetailList *details, TextList frames) {
    for (size_t i = 0; i < frames.count && i < SHOWN_FRAMES; i++)
        add(pool, details, "", pool_format(pool, "at %s", frames.items[i]));
    if (frames.count > SHOWN_FRAMES)
        add(pool, details, "", pool_format(pool, "... %zu more", frames.count - SHOWN_FRAMES));
}

static void add_fault(Pool *pool, DetailList *details, const FaultReport *fault) {
    const char *outcome = fault->outcome ? pool_format(pool, " (%s)", fault->outcome) : "";
    add(pool, details, "fault",
        pool_format(pool, "%s: %s%s", fault->plan, fault->fired ? "fired" : "never fired", outcome));
}

char *describe_check(Pool *pool, const CheckReport *check) {
    return pool_format(pool, "%s: expected %s, but observed %s", check->key, or_else(check->expected, "none"),
                       or_else(check->observed, "none"));
}

static void add_broken_check(Pool *pool, DetailList *details, const CheckReport *check) {
    add(pool, details, "expected", pool_format(pool, "%s: %s", check->key, or_else(check->expected, "none")));
    add(pool, details, "observed", pool_format(pool, "%s: %s", check->key, or_else(check->observed, "none")));
}

static void add_error(Pool *pool, DetailList *details, const ErrorReport *error) {
    add(pool, details, "error",
        pool_format(pool, "%s%s%s (region %s, thread %s, %s)", or_else(error->class_name, "unknown"),
                    error->message ? ": " : "", or_else(error->message, ""), or_else(error->region, "unknown"),
                    or_else(error->thread, "unknown"), error->caught ? "caught" : "uncaught"));
    add_frames(pool, details, error->frames);
}

char *describe_sweep(Pool *pool, const SweepReport *sweep) {
    return pool_format(pool, "tried %s of %s", text_number(pool, sweep->tried),
                       text_count(pool, sweep->points, "point"));
}

/* One bug that a fault anywhere in a long call sets off is found at every site of that call. */
static bool repeats_earlier_ones(const SweepReport *sweep, const FindingReport *finding) {
    size_t alike = 0;
    for (const FindingReport *earlier = sweep->findings.items; earlier < finding && alike < SHOWN_ALIKE; earlier++)
        alike += earlier->note == finding->note && strcmp(earlier->kind, finding->kind) == 0 &&
                 strcmp(or_else(earlier->detail, ""), or_else(finding->detail, "")) == 0;
    return alike == SHOWN_ALIKE;
}

static void add_sweep(Pool *pool, DetailList *details, const SweepReport *sweep) {
    add(pool, details, "sweep", describe_sweep(pool, sweep));
    int64_t repeats = 0;
    FOR_EACH (finding, sweep->findings) {
        if (repeats_earlier_ones(sweep, finding)) {
            repeats++;
            continue;
        }
        add(pool, details, finding->note ? "note" : "finding",
            pool_format(pool, "%s after a fault in %s, at %s", finding->kind, or_else(finding->region, "a region"),
                        text_count(pool, finding->count, "point")));
        add(pool, details, "", finding->label);
        add(pool, details, "", finding->detail);
        add_frames(pool, details, finding->frames);
        if (finding->signature) add(pool, details, "", pool_format(pool, "signature: %s", finding->signature));
        if (finding->replay) add(pool, details, "", pool_format(pool, "replay token %s", finding->replay));
    }
    if (repeats)
        add(pool, details, "note",
            pool_format(pool, "faults at %s had the same effects; index.html and results.json list them",
                        text_count(pool, repeats, "more site")));
}

TextList describe_other_reasons(Pool *pool, const CaseReport *report) {
    TextList others = {0};
    FOR_EACH (reason, report->reasons) {
        bool restated = false;
        FOR_EACH (check, report->checks) restated |= !check->held && strcmp(*reason, describe_check(pool, check)) == 0;
        if (!restated) *LIST_ADD(pool, others) = *reason;
    }
    return others;
}

DetailList describe_case(Pool *pool, const CaseReport *report, const char *folder) {
    DetailList details = {0};
    TextList reasons = describe_other_reasons(pool, report);
    FOR_EACH (reason, reasons) add(pool, &details, "reason", *reason);
    add(pool, &details, "why", report->why);
    FOR_EACH (fault, report->faults) add_fault(pool, &details, fault);
    FOR_EACH (check, report->checks)
        if (!check->held) add_broken_check(pool, &details, check);
    if (report->error) add_error(pool, &details, report->error);
    add(pool, &details, "diagnosis", report->diagnosis);
    if (report->sweep) add_sweep(pool, &details, report->sweep);
    FOR_EACH (note, report->notes) add(pool, &details, "note", *note);
    FOR_EACH (output, report->outputs)
        add(pool, &details, output == report->outputs.items ? "output" : "",
            pool_format(pool, "%s/%s", folder, output->path));
    add(pool, &details, "rerun", report->rerun);
    return details;
}

/* The bar keeps a line of a program's own from starting a line of the log. */
const char *describe_label(Pool *pool, const Detail *detail) {
    return pool_format(pool, "%-10s ", *detail->label ? pool_format(pool, "%s:", detail->label) : "|");
}

char *describe_case_text(Pool *pool, const CaseReport *report, const char *folder) {
    DetailList details = describe_case(pool, report, folder);
    TextList lines = {0};
    FOR_EACH (detail, details)
        *LIST_ADD(pool, lines) = pool_format(pool, "%s%s", describe_label(pool, detail), detail->text);
    return text_join(pool, lines, "\n");
}

const char *describe_reason(const CaseReport *report) {
    return report->reasons.count ? report->reasons.items[0] : results_status_names[report->status];
}

const char *describe_name(Pool *pool, const CaseReport *report, bool with_vm) {
    return with_vm ? pool_format(pool, "%s [%s]", report->name, report->vm) : report->name;
}

const char *describe_place(Pool *pool, const CaseReport *report) {
    return report->line > 0 ? pool_format(pool, "%s:%" PRId64, report->file, report->line) : report->file;
}

char *describe_totals(Pool *pool, const Results *results) {
    static const struct {
        CaseStatus status;
        const char *phrase;
    } phrases[] = {{CASE_PASSED, "passed"},
                   {CASE_FAILED, "failed"},
                   {CASE_ERROR, "errored"},
                   {CASE_SKIPPED, "skipped"},
                   {CASE_KNOWN_FAILURE, "failed as known"}};
    StatusCounts counts = results_count(results);
    TextList parts = {0};
    for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++) {
        size_t count = counts.of[phrases[i].status];
        if (count) *LIST_ADD(pool, parts) = pool_format(pool, "%zu %s", count, phrases[i].phrase);
    }
    const ShardReport *shard = results->shard;
    return pool_format(pool, "%s%s%s%s", text_count(pool, (int64_t)results->cases.count, "case"),
                       shard ? pool_format(pool, " in shard %" PRId64 "/%" PRId64, shard->index, shard->count) : "",
                       parts.count ? ": " : "", text_join(pool, parts, ", "));
}

char *describe_incomplete(Pool *pool, const Results *results) {
    return pool_format(pool, "the run is incomplete: %zu of %s finished", results->cases.count,
                       text_count(pool, results->planned, "case"));
}
