#include "harness/run/plan.h"

#include "harness/support/str.h"
#include "reports/results_json.h"

#include <inttypes.h>

static json_t *plan_fault(const Fault *fault) {
    const Trigger *at = &fault->at;
    json_t *json = json_pack("{ss sI ss* ss* ss*}", fault->exhausts ? "exhaust" : "fail", fault->target, "call",
                             (json_int_t)at->call, "method", at->method, "file", at->file, "until", fault->until);
    if (at->file) json_object_set_new(json, "line", json_integer(at->line));
    if (fault->exhausts) {
        json_object_set_new(json, "leave", json_integer(fault->leave));
    } else {
        json_object_set_new(json, "request", json_integer(fault->request));
        json_object_set_new(json, "times", json_integer(fault->times));
    }
    return pool_require(json);
}

json_t *plan_for_job(const Job *job, bool stops_debugger, const char *heap_dump) {
    json_t *faults = json_array();
    FOR_EACH (fault, job->c->faults) json_array_append_new(faults, plan_fault(fault));
    return pool_require(json_pack("{ss so so sb sb ss* sO*}", "main", job->main_class, "faults", faults, "in",
                                  results_json_texts(job->c->expect.in), "samples", true, "stop", stops_debugger,
                                  "heap_dump", heap_dump, "sweep", job->sweep_plan));
}

static const char *describe_trigger(Pool *pool, const Trigger *at) {
    if (at->file) return pool_format(pool, "pass %" PRId64 " of %s:%" PRId64, at->call, at->file, at->line);
    return at->method ? pool_format(pool, "call %" PRId64 " of %s", at->call, at->method) : "entry to main";
}

const char *plan_describe_fault(Pool *pool, const Fault *fault) {
    const char *trigger = describe_trigger(pool, &fault->at);
    TextList parts = {0};
    if (fault->exhausts)
        STR_ADDF(pool, &parts, "exhaust %s at %s", fault->target, trigger);
    else
        STR_ADDF(pool, &parts, "fail %s request %" PRId64 " after %s", fault->target, fault->request, trigger);
    if (fault->leave) STR_ADDF(pool, &parts, "leaving %s", text_size(pool, fault->leave));
    if (fault->times == CASE_ALWAYS) str_add(pool, &parts, "and every later one");
    if (fault->times > 1) STR_ADDF(pool, &parts, "%" PRId64 " times", fault->times);
    if (fault->until) STR_ADDF(pool, &parts, "until %s", fault->until);
    return text_join(pool, parts, ", ");
}
