#include "harness/run/observation.h"

#include "faults/protocol.h"
#include "harness/run/events.h"
#include "harness/run/plan.h"
#include "harness/support/str.h"

#include <string.h>

enum { MOST_FRAMES = 64, LONGEST_MESSAGE = 1 << 16 };

typedef struct {
    Pool *pool;
    const Job *job;
    CaseReport *report;
    Observation seen;
} Reader;

static const char *copy_text(Reader *r, const json_t *event, const char *key) {
    const char *text = json_string_value(json_object_get(event, key));
    return text ? str_clip(r->pool, text, LONGEST_MESSAGE) : NULL;
}

static const char *reason_of(Reader *r, const json_t *event) {
    const char *reason = copy_text(r, event, "reason");
    return reason ? reason : "no reason was given";
}

static double time_of(const json_t *event) { return json_number_value(json_object_get(event, "t")); }

static void mark(Reader *r, const json_t *event, MarkKind kind, const char *region) {
    *LIST_ADD(r->pool, r->report->marks) = (UsageMark){time_of(event), kind, region};
}

static const char *describe_firing(Reader *r, const json_t *event, const Fault *fault) {
    const char *size = text_size(r->pool, number_of(event, "bytes"));
    const char *frame = json_string_value(json_array_get(json_object_get(event, "frames"), 0));
    const char *what = !fault->exhausts                    ? pool_format(r->pool, "a request for %s was refused", size)
                       : str_equal(fault->target, "stack") ? "the stack overflowed"
                                                           : pool_format(r->pool, "%s of ballast was laid", size);
    return frame ? pool_format(r->pool, "%s in %s", what, frame) : what;
}

/* Ballast starves other threads while it is still being laid. A refusal's error comes after its `fail` is used up. */
static FaultStage next_stage(FaultStage stage, const Fault *fault, const char *kind) {
    if (str_equal(kind, fault->exhausts ? EVENT_TRIGGERED : EVENT_FIRED)) return FAULT_IN_FORCE;
    return fault->exhausts && str_equal(kind, EVENT_RELEASED) ? FAULT_LIFTED : stage;
}

static void read_fault_event(Reader *r, const json_t *event, const char *kind, size_t index) {
    const Fault *fault = &r->job->c->faults.items[index];
    FaultReport *report = &r->report->faults.items[index];
    if (!r->report->error) r->seen.stages.items[index] = next_stage(r->seen.stages.items[index], fault, kind);
    if (str_equal(kind, EVENT_TRIGGERED)) {
        report->outcome = fault->exhausts ? "the JVM stopped while it was being laid"
                                          : "there were too few requests after its trigger";
    } else if (str_equal(kind, EVENT_FIRED)) {
        report->fired = true;
        report->outcome = describe_firing(r, event, fault);
        mark(r, event, MARK_INJECTION, job_region_of_fault(r->job, fault));
    } else if (str_equal(kind, EVENT_RELEASED)) {
        mark(r, event, MARK_RELEASE, job_region_of_fault(r->job, fault));
    } else if (str_equal(kind, EVENT_UNREACHED)) {
        report->outcome = reason_of(r, event);
    } else if (str_equal(kind, EVENT_FAULT_FAILED)) {
        report->outcome = reason_of(r, event);
        if (flag_of(event, "unsupported")) r->seen.unsupported = report->outcome;
        STR_ADDF(r->pool, &r->seen.problems, "cannot %s: %s", report->plan, report->outcome);
    }
}

ErrorReport *observation_error_from_message(Pool *pool, const char *class_name, const char *message) {
    const char *region = str_equal(class_name, OVERFLOW_CLASS) ? "stack" : vendor_region_of_message(message);
    ErrorReport *error = POOL_NEW(pool, ErrorReport);
    *error = (ErrorReport){.class_name = class_name,
                           .region = region ? region : REGION_NAME_UNKNOWN,
                           .evidence = OBSERVATION_MESSAGE_ALONE,
                           .message = message};
    return error;
}

static bool has_frame_of(const json_t *frames, const char *method) {
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const char *frame = json_string_value(json_array_get(frames, i));
        if (frame && str_starts(frame, method) && frame[strlen(method)] == '(') return true;
    }
    return false;
}

static void read_frames(Reader *r, const json_t *event) {
    const json_t *frames = json_object_get(event, "frames"), *found = json_object_get(event, "in");
    for (size_t i = 0; i < json_array_size(frames) && i < MOST_FRAMES; i++)
        str_add(r->pool, &r->report->error->frames, pool_copy(r->pool, json_string_value(json_array_get(frames, i))));
    TextList methods = r->job->c->expect.in;
    for (size_t i = 0; i < methods.count; i++)
        r->seen.in.items[i] = found ? json_is_true(json_array_get(found, i)) : has_frame_of(frames, methods.items[i]);
}

static void read_error(Reader *r, const json_t *event) {
    if (r->report->error) return;
    ErrorReport *error =
        observation_error_from_message(r->pool, copy_text(r, event, "class"), copy_text(r, event, "message"));
    r->report->error = error;
    if (*text_of(event, "region")) {
        error->region = copy_text(r, event, "region");
        error->evidence = copy_text(r, event, "evidence");
    }
    r->seen.error_base_class = flag_of(event, "overflow") ? OVERFLOW_CLASS : OUT_OF_MEMORY_CLASS;
    error->thread = copy_text(r, event, "thread");
    error->caught = true;
    r->seen.error_was_injected = flag_of(event, "injected");
    read_frames(r, event);
    mark(r, event, MARK_ERROR, error->region);
}

static const char *describe_uncaught(Reader *r, const json_t *event) {
    const char *message = copy_text(r, event, "message");
    return pool_format(r->pool, "uncaught %s%s%s in thread %s", copy_text(r, event, "class"), message ? ": " : "",
                       message ? message : "", copy_text(r, event, "thread"));
}

static void read_uncaught(Reader *r, const json_t *event) {
    if (flag_of(event, "case_error") && r->report->error) {
        r->report->error->caught = false;
        r->seen.error_left_main |= flag_of(event, "main");
        return;
    }
    if (!r->seen.other_uncaught) r->seen.other_uncaught = describe_uncaught(r, event);
    if (!r->seen.failed_assertion && flag_of(event, "assertion") && !flag_of(event, "main"))
        r->seen.failed_assertion = describe_uncaught(r, event);
}

static UsageSeries *series_of(Reader *r, const char *region) {
    FOR_EACH (series, r->report->usage)
        if (str_equal(series->region, region)) return series;
    UsageSeries *series = LIST_ADD(r->pool, r->report->usage);
    series->region = pool_copy(r->pool, region);
    return series;
}

static void read_sample(Reader *r, const json_t *event) {
    const char *region;
    json_t *used;
    json_object_foreach (json_object_get(event, "used"), region, used) {
        UsageSeries *series = series_of(r, region);
        series->limit = number_of(json_object_get(event, "limit"), region);
        *LIST_ADD(r->pool, series->samples) = (UsageSample){time_of(event), json_integer_value(used)};
    }
}

static void read_event(Reader *r, const json_t *event) {
    const char *kind = events_kind(event);
    const json_t *fault = json_object_get(event, "fault");
    r->seen.started |= str_equal(kind, EVENT_STARTED);
    r->seen.entered_main |= str_equal(kind, EVENT_MAIN);
    r->seen.ended |= str_equal(kind, EVENT_END);
    if (!*kind) str_add(r->pool, &r->seen.problems, EVENTS_DAMAGED);
    if (fault && (size_t)json_integer_value(fault) < r->report->faults.count)
        read_fault_event(r, event, kind, json_integer_value(fault));
    if (str_equal(kind, EVENT_PROBLEM))
        STR_ADDF(r->pool, &r->seen.problems, "the agent failed: %s", reason_of(r, event));
    if (str_equal(kind, EVENT_ERROR)) read_error(r, event);
    if (str_equal(kind, EVENT_UNCAUGHT)) read_uncaught(r, event);
    if (str_equal(kind, EVENT_SAMPLE)) read_sample(r, event);
    if (str_equal(kind, EVENT_COLLECTION)) mark(r, event, MARK_COLLECTION, NULL);
}

Observation observation_read(Pool *pool, const Job *job, Bytes events, CaseReport *report) {
    Reader reader = {.pool = pool, .job = job, .report = report};
    FOR_EACH (fault, job->c->faults) LIST_ADD(pool, report->faults)->plan = plan_describe_fault(pool, fault);
    FOR_EACH (fault, job->c->faults) *LIST_ADD(pool, reader.seen.stages) = FAULT_AHEAD;
    FOR_EACH (method, job->c->expect.in) *LIST_ADD(pool, reader.seen.in) = false;
    json_t *event;
    for (size_t at = 0; (event = events_next(events, &at)); json_decref(event)) read_event(&reader, event);
    return reader.seen;
}
