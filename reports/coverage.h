/* coverage.h: what of a Java program ran, and where faults were tried in it.
 * C1. Counters are listed whether or not they were hit: the totals come from them.
 * C2. Records may come in any order and may repeat. Equal counters add up, so the counts of sweep children, of
 *     killed runs and of shards are merged by adding their records. */
#pragma once

#include "reports/results.h"

#define COVERAGE_FILE "coverage.info"
#define COVERAGE_FAULT_FILE "fault-coverage.info"
#define COVERAGE_SOURCE_FOLDER "spillway-sources/"

typedef enum {
    COUNTER_METHOD,         /* entries to `name`, which starts at `line` */
    COUNTER_BRANCH,         /* times that jump `site` took `outcome` */
    COUNTER_LINE,           /* executions */
    COUNTER_ALLOCATION,     /* faults tried at allocation `site` */
    COUNTER_CALL,           /* faults tried at call `site` */
    COUNTER_HANDLER,        /* runs of `catch` or `finally` block `site` that no fault caused */
    COUNTER_FAULTED_HANDLER /* its runs that a fault caused */
} CounterKind;

typedef struct {
    CounterKind kind;
    uint32_t line;
    uint32_t site; /* tells apart those of one kind on one line, the same way in every run */
    uint32_t outcome;
    const char *name; /* of a method, and unique in its source: "Cache.put(I)V" */
    int64_t count;
} Counter;

typedef struct {
    const char *test;   /* from coverage_test_name */
    const char *source; /* a file's path, or from coverage_inline_path */
    LIST(Counter) counters;
} CoverageRecord;

typedef struct Coverage {
    LIST(CoverageRecord) records;
} Coverage;

typedef enum { MEASURE_LINES, MEASURE_BRANCHES, MEASURE_METHODS, MEASURE_FAULTS, MEASURE_COUNT } Measure;

typedef struct {
    struct {
        int64_t hit, found;
    } of[MEASURE_COUNT];
} CoverageTotals;

extern const char *const coverage_measure_names[MEASURE_COUNT];

/* A name for the case that lcov accepts. */
char *coverage_test_name(Pool *pool, const CaseReport *report);

/* The path, inside the output folder, at which reports_write puts a source that has no file of its own. */
char *coverage_inline_path(Pool *pool, const SourceReport *source);
bool coverage_is_inline(const char *path);

/* Copies with equal counters added up, sorted by source and test, then by line. `coverage` may be NULL. */
Coverage coverage_by_test(Pool *pool, const Coverage *coverage);
Coverage coverage_by_source(Pool *pool, const Coverage *coverage); /* all tests as one, named "" */

/* These two take what coverage_by_source gave. */
CoverageTotals coverage_record_totals(const CoverageRecord *record);
CoverageTotals coverage_totals(const Coverage *by_source);

/* The least percentages that `--fail-under` accepts. */
typedef struct {
    double of[MEASURE_COUNT];
} CoverageFloor;

/* Reads "80" (of lines) or "lines=80,faults=50" into `floor`. Gives NULL, or what is wrong with the text. */
const char *coverage_parse_floor(CoverageFloor *floor, const char *text);

/* NULL if `coverage` reaches the floor, or else a sentence that says where it does not. Having nothing to
 * measure does not reach it. */
char *coverage_shortfall(Pool *pool, const Coverage *coverage, const CoverageFloor *floor);

/* "lines 80.0% (8 of 10), methods..." */
char *coverage_describe(Pool *pool, const CoverageTotals *totals);
