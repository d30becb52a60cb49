/* lcov_write.c: tracefiles as geninfo(1) describes them. */
#include "reports/lcov.h"

#include "reports/text.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_name(FILE *stream, const char *name) {
    static TextEscapes no_commas = {[','] = "\\x2c"};
    text_put(stream, name, TEXT_LINE, no_commas);
    fputc('\n', stream);
}

static void put_methods(FILE *stream, const CoverageRecord *record) {
    FOR_EACH (counter, record->counters) {
        if (counter->kind != COUNTER_METHOD) continue;
        fprintf(stream, "FN:%" PRIu32 ",", counter->line);
        put_name(stream, counter->name);
    }
    FOR_EACH (counter, record->counters) {
        if (counter->kind != COUNTER_METHOD) continue;
        fprintf(stream, "FNDA:%" PRId64 ",", counter->count);
        put_name(stream, counter->name);
    }
}

static void put_branch(FILE *stream, const Counter *counter, uint32_t outcome) {
    fprintf(stream, "BRDA:%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRId64 "\n", counter->line, counter->site, outcome,
            counter->count);
}

static void put_line(FILE *stream, uint32_t line, int64_t count) {
    fprintf(stream, "DA:%" PRIu32 ",%" PRId64 "\n", line, count);
}

static void put_totals(FILE *stream, const char *prefix, int64_t found, int64_t hit) {
    fprintf(stream, "%sF:%" PRId64 "\n%sH:%" PRId64 "\n", prefix, found, prefix, hit);
}

static void put_execution(FILE *stream, const CoverageRecord *record) {
    CoverageTotals totals = coverage_record_totals(record);
    put_methods(stream, record);
    put_totals(stream, "FN", totals.of[MEASURE_METHODS].found, totals.of[MEASURE_METHODS].hit);
    FOR_EACH (counter, record->counters)
        if (counter->kind == COUNTER_BRANCH) put_branch(stream, counter, counter->outcome);
    put_totals(stream, "BR", totals.of[MEASURE_BRANCHES].found, totals.of[MEASURE_BRANCHES].hit);
    FOR_EACH (counter, record->counters)
        if (counter->kind == COUNTER_LINE) put_line(stream, counter->line, counter->count);
    put_totals(stream, "L", totals.of[MEASURE_LINES].found, totals.of[MEASURE_LINES].hit);
}

/* lcov's tools add up the DA records of one line. */
static void put_faults(FILE *stream, const CoverageRecord *record) {
    FOR_EACH (counter, record->counters)
        if (counter->kind >= COUNTER_ALLOCATION) put_branch(stream, counter, counter->kind - COUNTER_ALLOCATION);
    FOR_EACH (counter, record->counters)
        if (counter->kind >= COUNTER_ALLOCATION && counter->kind != COUNTER_HANDLER)
            put_line(stream, counter->line, counter->count);
}

static bool has_counters(const CoverageRecord *record, LcovFlavour flavour) {
    FOR_EACH (counter, record->counters)
        if ((counter->kind >= COUNTER_ALLOCATION) == (flavour == LCOV_FAULTS)) return true;
    return false;
}

void lcov_write(FILE *stream, const Coverage *by_test, LcovFlavour flavour, const char *folder) {
    char *absolute = pool_require_if_short(realpath(folder, NULL));
    FOR_EACH (record, by_test->records) {
        if (!has_counters(record, flavour)) continue;
        fputs("TN:", stream);
        put_name(stream, record->test);
        fputs("SF:", stream);
        if (coverage_is_inline(record->source)) {
            text_put(stream, absolute ? absolute : folder, TEXT_LINE, NULL);
            fputc('/', stream);
        }
        text_put(stream, record->source, TEXT_LINE, NULL);
        fputc('\n', stream);
        (flavour == LCOV_FAULTS ? put_faults : put_execution)(stream, record);
        fputs("end_of_record\n", stream);
    }
    free(absolute);
}
