/* results.h: the result model, from which every report is drawn.
 * R1. A zeroed struct is valid: text that is not known stays NULL, a number 0, a list empty.
 * R2. Text may hold any bytes. Each view escapes it; nobody else needs to.
 * R3. Nothing here owns memory. Allocate from Results.pool, or point at what outlives the Results.
 * R4. A new field needs one row in results_schema.c to be written and read back. */
#pragma once

#include "reports/pool.h"

#include <stdbool.h>
#include <stdint.h>

/* CASE_ERROR is zero, so a case that nobody judged has not passed. */
typedef enum { CASE_ERROR, CASE_FAILED, CASE_PASSED, CASE_SKIPPED, CASE_KNOWN_FAILURE, CASE_STATUS_COUNT } CaseStatus;

/* The case's error: the first StackOverflowError or OutOfMemoryError thrown under a program method. */
typedef struct {
    const char *class_name; /* "java.lang.OutOfMemoryError" */
    const char *region;     /* "heap", or "none" */
    const char *evidence;   /* what the region rests on, such as "the message alone" */
    const char *message;
    const char *thread;
    bool caught;
    TextList frames; /* innermost first: "Cache.put(Cache.java:7)" */
} ErrorReport;

/* One expectation beside what happened. */
typedef struct {
    const char *key; /* the `expect` key: "region" */
    const char *expected, *observed;
    bool held;
} CheckReport;

typedef struct {
    const char *plan; /* "exhaust heap at call 5 of Cache.put, leave 64 KiB" */
    bool fired;
    const char *outcome; /* "31 MiB of ballast laid", or "Cache.put was called 3 times" */
} FaultReport;

typedef struct {
    const char *name; /* as frames name it: "Cache.java" */
    const char *text;
} SourceReport;

typedef struct {
    const char *stream; /* "stdout", "stderr", "log"... */
    const char *path;   /* relative to the output folder, as given to outdir_claim */
} OutputReport;

typedef struct {
    double seconds; /* since the JVM started */
    int64_t used;   /* bytes */
} UsageSample;

typedef struct {
    const char *region;
    int64_t limit; /* bytes; 0 if there is none */
    LIST(UsageSample) samples;
} UsageSeries;

typedef enum { MARK_COLLECTION, MARK_INJECTION, MARK_RELEASE, MARK_ERROR, MARK_KIND_COUNT } MarkKind;

typedef struct {
    double seconds;
    MarkKind kind;
    const char *region; /* NULL if the event concerns them all */
} UsageMark;

typedef struct {
    const char *kind; /* "verify", "hang", "lock-held"... */
    const char *region;
    const char *detail; /* what broke */
    int64_t count;      /* points at this site */
    bool note;          /* reported, but does not fail the sweep */
    TextList frames;    /* the stack at the fault */
    const char *thread;
    const char *label;     /* why it is only a note, if its kind is not the reason: "known" */
    const char *signature; /* names it in a list of known findings */
    const char *replay;
} FindingReport;

typedef struct {
    const char *workload; /* its class */
    int64_t points, tried;
    int64_t reruns; /* of those tried, how many needed a run from the start */
    LIST(FindingReport) findings;
} SweepReport;

/* One case on one VM. Its file, name and VM identify it. */
typedef struct {
    const char *file, *name, *vm;
    int64_t line;  /* in `file`, from 1 */
    int64_t order; /* its place in the whole run before sharding; reports are sorted by it */
    const char *why;
    TextList tags;

    CaseStatus status;
    TextList reasons; /* why it did not pass, the main one first */
    TextList notes;   /* caveats that do not change the status */
    double seconds;
    const char *replay; /* token */
    const char *rerun;  /* a command line, quoted for a shell */

    ErrorReport *error; /* NULL if none arose */
    const char *diagnosis;
    LIST(CheckReport) checks;
    LIST(FaultReport) faults;
    LIST(SourceReport) sources;
    LIST(OutputReport) outputs;
    LIST(UsageSeries) usage;
    LIST(UsageMark) marks;
    SweepReport *sweep; /* NULL unless the case is a sweep */
} CaseReport;

typedef struct {
    int64_t index, count; /* index is from 1 */
    const char *suite;    /* a digest of the selection before sharding; the shards of one run agree on it */
} ShardReport;

typedef struct {
    Pool pool;
    const char *started; /* UTC, as "2027-01-31T12:00:00Z" */
    double seconds;
    int64_t seed;
    int64_t planned; /* how many cases were to run, in this shard */
    bool incomplete; /* the run was cut short, or is still going */
    ShardReport *shard;
    LIST(CaseReport) cases;
    struct Coverage *coverage; /* see coverage.h; NULL if none was measured */
} Results;

typedef struct {
    size_t of[CASE_STATUS_COUNT];
} StatusCounts;

extern const char *const results_status_names[CASE_STATUS_COUNT];
extern const char *const results_mark_names[MARK_KIND_COUNT];

/* Empty results of a run that starts now. Free them with pool_free(&results.pool). */
Results results_begin(void);
StatusCounts results_count(const Results *results);
bool results_is_failure(CaseStatus status); /* failed or errored */
size_t results_failures(const Results *results);
void results_sort(Results *results);

/* A key that two reports share exactly when their file, name and VM are the same. */
char *results_case_identity(Pool *pool, const CaseReport *report);
