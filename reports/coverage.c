/* coverage.c: adding up counters, and judging their totals. */
#include "reports/coverage.h"

#include "reports/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

const char *const coverage_measure_names[MEASURE_COUNT] = {"lines", "branches", "methods", "faults"};

static uLong checksum(uLong start, const char *text) { return crc32_z(start, (const Bytef *)text, strlen(text) + 1); }

static char *with_only(char *text, const char *punctuation) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (char *at = text; *at; at++)
        if (!strchr(letters, *at) && !strchr(punctuation, *at)) *at = '_';
    return text;
}

char *coverage_test_name(Pool *pool, const CaseReport *report) {
    uLong sum = checksum(checksum(0, report->file), report->name);
    return with_only(pool_format(pool, "%.80s_%08lx", report->name, sum), "");
}

char *coverage_inline_path(Pool *pool, const SourceReport *source) {
    const char *name = basename(source->name);
    return pool_format(
        pool, COVERAGE_SOURCE_FOLDER "%08lx/%s", checksum(checksum(0, source->name), source->text),
        with_only(pool_format(pool, "%s%.200s", strspn(name, ".") == strlen(name) ? "_" : "", name), ".$-"));
}

bool coverage_is_inline(const char *path) {
    return strncmp(path, COVERAGE_SOURCE_FOLDER, strlen(COVERAGE_SOURCE_FOLDER)) == 0;
}

static int compare_records(const void *left, const void *right) {
    const CoverageRecord *a = left, *b = right;
    int order = strcmp(a->source, b->source);
    return order ? order : strcmp(a->test, b->test);
}

static int compare_counters(const void *left, const void *right) {
    const Counter *a = left, *b = right;
    if (a->line != b->line) return COMPARE(a->line, b->line);
    if (a->kind != b->kind) return COMPARE(a->kind, b->kind);
    if (a->site != b->site) return COMPARE(a->site, b->site);
    if (a->outcome != b->outcome) return COMPARE(a->outcome, b->outcome);
    return a->kind == COUNTER_METHOD ? strcmp(a->name, b->name) : 0;
}

static void add_up(CoverageRecord *record) {
    LIST_SORT(record->counters, compare_counters);
    size_t kept = 0;
    FOR_EACH (counter, record->counters) {
        Counter *last = kept ? &record->counters.items[kept - 1] : NULL;
        if (!last || compare_counters(last, counter) != 0)
            record->counters.items[kept++] = *counter;
        else if (__builtin_add_overflow(last->count, counter->count, &last->count))
            last->count = INT64_MAX;
    }
    record->counters.count = kept;
}

static Coverage combine(Pool *pool, const Coverage *coverage, bool keep_tests) {
    Coverage sorted = {0}, combined = {0};
    if (!coverage) return combined;
    FOR_EACH (record, coverage->records) {
        CoverageRecord *copy = LIST_ADD(pool, sorted.records);
        *copy = *record;
        if (!keep_tests || !copy->test) copy->test = "";
    }
    LIST_SORT(sorted.records, compare_records);
    CoverageRecord *into = NULL;
    FOR_EACH (record, sorted.records) {
        if (!record->counters.count) continue;
        if (!into || compare_records(into, record) != 0) {
            into = LIST_ADD(pool, combined.records);
            *into = (CoverageRecord){.test = record->test, .source = record->source};
        }
        FOR_EACH (counter, record->counters) *LIST_ADD(pool, into->counters) = *counter;
    }
    FOR_EACH (record, combined.records) add_up(record);
    return combined;
}

Coverage coverage_by_test(Pool *pool, const Coverage *coverage) { return combine(pool, coverage, true); }
Coverage coverage_by_source(Pool *pool, const Coverage *coverage) { return combine(pool, coverage, false); }

static void count_record(CoverageTotals *totals, const CoverageRecord *record) {
    static const Measure measures[] = {
        [COUNTER_METHOD] = MEASURE_METHODS,    [COUNTER_BRANCH] = MEASURE_BRANCHES, [COUNTER_LINE] = MEASURE_LINES,
        [COUNTER_ALLOCATION] = MEASURE_FAULTS, [COUNTER_CALL] = MEASURE_FAULTS,
    };
    FOR_EACH (counter, record->counters) {
        if (counter->kind >= COUNTER_HANDLER) continue;
        totals->of[measures[counter->kind]].found++;
        totals->of[measures[counter->kind]].hit += counter->count > 0;
    }
}

CoverageTotals coverage_record_totals(const CoverageRecord *record) {
    CoverageTotals totals = {0};
    count_record(&totals, record);
    return totals;
}

CoverageTotals coverage_totals(const Coverage *by_source) {
    CoverageTotals totals = {0};
    FOR_EACH (record, by_source->records) count_record(&totals, record);
    return totals;
}

static Measure measure_named(const char *name, size_t length) {
    Measure measure = 0;
    while (measure < MEASURE_COUNT && (strlen(coverage_measure_names[measure]) != length ||
                                       strncmp(name, coverage_measure_names[measure], length) != 0))
        measure++;
    return measure;
}

const char *coverage_parse_floor(CoverageFloor *floor, const char *text) {
    for (char *end;; text = end + 1) {
        size_t length = strcspn(text, "=,");
        Measure measure = text[length] == '=' ? measure_named(text, length) : MEASURE_LINES;
        if (measure == MEASURE_COUNT) return "the measures are lines, branches, methods and faults";
        if (text[length] == '=') text += length + 1;
        double percent = strtod(text, &end);
        bool number = end != text && percent >= 0 && percent <= 100;
        end += *end == '%';
        if (!number || (*end && *end != ',')) return "give a percentage, as in `80` or `lines=80,faults=50`";
        floor->of[measure] = percent;
        if (!*end) return NULL;
    }
}

/* Rounded down, so that 100.0% means all. */
static char *describe_measure(Pool *pool, const CoverageTotals *totals, Measure measure) {
    int64_t hit = totals->of[measure].hit, found = totals->of[measure].found;
    if (!found) return pool_format(pool, "%s not measured", coverage_measure_names[measure]);
    int64_t tenths = hit * 1000 / found;
    return pool_format(pool, "%s %" PRId64 ".%" PRId64 "%% (%s of %s)", coverage_measure_names[measure], tenths / 10,
                       tenths % 10, text_number(pool, hit), text_number(pool, found));
}

char *coverage_shortfall(Pool *pool, const Coverage *coverage, const CoverageFloor *floor) {
    Coverage by_source = coverage_by_source(pool, coverage);
    CoverageTotals totals = coverage_totals(&by_source);
    TextList parts = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        double hit = (double)totals.of[measure].hit, found = (double)totals.of[measure].found;
        if (floor->of[measure] > 0 && (found == 0 || 100 * hit / found < floor->of[measure]))
            *LIST_ADD(pool, parts) = pool_format(pool, "%s, and %g%% is required",
                                                 describe_measure(pool, &totals, measure), floor->of[measure]);
    }
    return parts.count ? pool_format(pool, "coverage is too low: %s", text_join(pool, parts, "; ")) : NULL;
}

char *coverage_describe(Pool *pool, const CoverageTotals *totals) {
    TextList parts = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (totals->of[measure].found) *LIST_ADD(pool, parts) = describe_measure(pool, totals, measure);
    return text_join(pool, parts, ", ");
}
