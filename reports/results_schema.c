/* results_schema.c: one row for each field of results.json. */
#include "reports/results_schema.h"

#include "reports/results.h"

#define FIELD_AS(key, Type, member, shape, presence) \
    { key, offsetof(Type, member), shape, presence }
#define FIELD(Type, member, shape) FIELD_AS(#member, Type, member, shape, FIELD_IF_SET)
#define ALWAYS(Type, member, shape) FIELD_AS(#member, Type, member, shape, FIELD_ALWAYS)
#define REQUIRED(Type, member, shape) FIELD_AS(#member, Type, member, shape, FIELD_REQUIRED)
#define LIST_OF(shape) (&(const Shape){.kind = SHAPE_LIST, .inner = shape})
#define OPTIONAL(shape) (&(const Shape){.kind = SHAPE_OPTIONAL, .inner = shape})
#define CHOICE(table) (&(const Shape){.kind = SHAPE_CHOICE, .count = sizeof table / sizeof *table, .names = table})
#define STRUCT(shape_kind, Type, rows) \
    { .kind = shape_kind, .size = sizeof(Type), .count = sizeof rows / sizeof *rows, .fields = rows }
#define RECORD(Type, rows) (&(const Shape)STRUCT(SHAPE_RECORD, Type, rows))
#define TUPLE(Type, rows) (&(const Shape)STRUCT(SHAPE_TUPLE, Type, rows))

static const Shape text = {.kind = SHAPE_TEXT, .size = sizeof(const char *)};
static const Shape texts = {.kind = SHAPE_LIST, .inner = &text};
static const Shape integer = {.kind = SHAPE_INTEGER};
static const Shape number = {.kind = SHAPE_NUMBER};
static const Shape flag = {.kind = SHAPE_FLAG};

static const Field error_fields[] = {
    FIELD_AS("class", ErrorReport, class_name, &text, FIELD_ALWAYS),
    ALWAYS(ErrorReport, region, &text),
    FIELD(ErrorReport, evidence, &text),
    ALWAYS(ErrorReport, message, &text),
    ALWAYS(ErrorReport, thread, &text),
    FIELD(ErrorReport, caught, &flag),
    ALWAYS(ErrorReport, frames, &texts),
};

static const Field check_fields[] = {
    REQUIRED(CheckReport, key, &text),
    FIELD(CheckReport, expected, &text),
    FIELD(CheckReport, observed, &text),
    FIELD(CheckReport, held, &flag),
};

static const Field fault_fields[] = {
    REQUIRED(FaultReport, plan, &text),
    FIELD(FaultReport, fired, &flag),
    FIELD(FaultReport, outcome, &text),
};

static const Field source_fields[] = {
    REQUIRED(SourceReport, name, &text),
    REQUIRED(SourceReport, text, &text),
};

static const Field output_fields[] = {
    REQUIRED(OutputReport, stream, &text),
    REQUIRED(OutputReport, path, &text),
};

static const Field sample_fields[] = {
    REQUIRED(UsageSample, seconds, &number),
    REQUIRED(UsageSample, used, &integer),
};

static const Field series_fields[] = {
    REQUIRED(UsageSeries, region, &text),
    FIELD(UsageSeries, limit, &integer),
    ALWAYS(UsageSeries, samples, LIST_OF(TUPLE(UsageSample, sample_fields))),
};

static const Field mark_fields[] = {
    REQUIRED(UsageMark, seconds, &number),
    REQUIRED(UsageMark, kind, CHOICE(results_mark_names)),
    FIELD(UsageMark, region, &text),
};

static const Field finding_fields[] = {
    REQUIRED(FindingReport, kind, &text),   ALWAYS(FindingReport, region, &text), FIELD(FindingReport, detail, &text),
    FIELD(FindingReport, count, &integer),  FIELD(FindingReport, note, &flag),    ALWAYS(FindingReport, frames, &texts),
    ALWAYS(FindingReport, replay, &text),   FIELD(FindingReport, thread, &text),  FIELD(FindingReport, label, &text),
    FIELD(FindingReport, signature, &text),
};

static const Field sweep_fields[] = {
    FIELD(SweepReport, points, &integer),
    FIELD(SweepReport, tried, &integer),
    FIELD(SweepReport, reruns, &integer),
    FIELD(SweepReport, workload, &text),
    ALWAYS(SweepReport, findings, LIST_OF(RECORD(FindingReport, finding_fields))),
};

static const Field case_fields[] = {
    REQUIRED(CaseReport, file, &text),
    REQUIRED(CaseReport, name, &text),
    REQUIRED(CaseReport, vm, &text),
    FIELD(CaseReport, line, &integer),
    FIELD(CaseReport, order, &integer),
    FIELD(CaseReport, why, &text),
    FIELD(CaseReport, tags, &texts),
    REQUIRED(CaseReport, status, CHOICE(results_status_names)),
    ALWAYS(CaseReport, reasons, &texts),
    FIELD(CaseReport, notes, &texts),
    FIELD(CaseReport, seconds, &number),
    ALWAYS(CaseReport, replay, &text),
    FIELD(CaseReport, rerun, &text),
    ALWAYS(CaseReport, error, OPTIONAL(RECORD(ErrorReport, error_fields))),
    FIELD(CaseReport, diagnosis, &text),
    FIELD(CaseReport, checks, LIST_OF(RECORD(CheckReport, check_fields))),
    FIELD(CaseReport, faults, LIST_OF(RECORD(FaultReport, fault_fields))),
    FIELD(CaseReport, sources, LIST_OF(RECORD(SourceReport, source_fields))),
    FIELD(CaseReport, outputs, LIST_OF(RECORD(OutputReport, output_fields))),
    FIELD(CaseReport, usage, LIST_OF(RECORD(UsageSeries, series_fields))),
    FIELD(CaseReport, marks, LIST_OF(RECORD(UsageMark, mark_fields))),
    FIELD(CaseReport, sweep, OPTIONAL(RECORD(SweepReport, sweep_fields))),
};

static const Field shard_fields[] = {
    REQUIRED(ShardReport, index, &integer),
    REQUIRED(ShardReport, count, &integer),
    FIELD(ShardReport, suite, &text),
};

static const Field results_fields[] = {
    FIELD(Results, started, &text),
    FIELD(Results, seconds, &number),
    FIELD(Results, seed, &integer),
    FIELD(Results, planned, &integer),
    FIELD(Results, incomplete, &flag),
    FIELD(Results, shard, OPTIONAL(RECORD(ShardReport, shard_fields))),
    REQUIRED(Results, cases, LIST_OF(RECORD(CaseReport, case_fields))),
};

const Shape results_schema = STRUCT(SHAPE_RECORD, Results, results_fields);
