/* plan.c: reads the plan's JSON. */
#include "faults/plan.h"

#include <stdlib.h>
#include <string.h>

#include "faults/checked.h"

static const char *const until_names[] = {
    [UNTIL_ERROR] = "error", [UNTIL_RETURN] = "return", [UNTIL_EXIT] = "exit", [UNTIL_TIMES] = "times"};

static const struct {
    const char *name;
    FaultKind kind;
    Region region;
} exhaustible[] = {
    {"heap", FAULT_EXHAUST_HEAP, REGION_HEAP},
    {"intern", FAULT_EXHAUST_INTERN, REGION_HEAP},
    {"metaspace", FAULT_EXHAUST_CLASSES, REGION_METASPACE},
    {"permgen", FAULT_EXHAUST_CLASSES, REGION_PERMGEN},
    {"direct", FAULT_EXHAUST_DIRECT, REGION_DIRECT},
    {"stack", FAULT_EXHAUST_STACK, REGION_STACK},
};

const char *plan_until_name(Until until) { return until_names[until]; }

static bool reject(json_error_t *error, const char *key, const char *value) {
    snprintf(error->text, sizeof error->text, "unknown value `%s: %s`", key, value);
    return false;
}

static bool parse_exhaust(const char *name, FaultPlan *fault, json_error_t *error) {
    for (size_t i = 0; i < sizeof exhaustible / sizeof *exhaustible; i++) {
        if (strcmp(name, exhaustible[i].name) != 0) continue;
        fault->kind = exhaustible[i].kind;
        fault->region = exhaustible[i].region;
        fault->until = UNTIL_ERROR;
        return true;
    }
    return reject(error, "exhaust", name);
}

static bool parse_fail(const char *name, FaultPlan *fault, json_error_t *error) {
    fault->kind = FAULT_FAIL;
    fault->until = UNTIL_TIMES;
    fault->region = region_named(name);
    return fault->region != REGION_UNKNOWN || reject(error, "fail", name);
}

static bool parse_until(const char *name, FaultPlan *fault, json_error_t *error) {
    for (fault->until = UNTIL_ERROR; fault->until <= UNTIL_EXIT; fault->until++)
        if (strcmp(name, until_names[fault->until]) == 0) return true;
    return reject(error, "until", name);
}

static bool parse_fault(json_t *source, FaultPlan *fault, json_error_t *error) {
    const char *exhaust = "", *fail = NULL, *until = NULL;
    *fault = (FaultPlan){.request = 1, .times = 1, .at.call = 1};
    if (json_unpack_ex(source, error, 0, "{s?s s?s s?s s?I s?I s?I s?s s?s s?i s?I !}", "exhaust", &exhaust, "fail",
                       &fail, "until", &until, "leave", &fault->leave, "request", &fault->request, "times",
                       &fault->times, "method", &fault->at.method, "file", &fault->at.file, "line", &fault->at.line,
                       "call", &fault->at.call) != 0)
        return false;
    bool known = fail ? parse_fail(fail, fault, error) : parse_exhaust(exhaust, fault, error);
    return known && (!until || parse_until(until, fault, error));
}

bool plan_parse(json_t *source, Plan *plan, json_error_t *error) {
    *plan = (Plan){.source = source};
    json_t *faults = NULL;
    int samples = false, stop = false;
    if (!source ||
        json_unpack_ex(source, error, 0, "{ss s?o s?b s?b s?s s?o}", "main", &plan->main_class, "in", &plan->in,
                       "samples", &samples, "stop", &stop, "heap_dump", &plan->heap_dump, "faults", &faults) != 0)
        return false;
    plan->sweep = json_object_get(source, "sweep");
    plan->samples = samples;
    plan->stop = stop;
    plan->fault_count = json_array_size(faults);
    plan->faults = checked(calloc(plan->fault_count + 1, sizeof *plan->faults));
    for (size_t i = 0; i < plan->fault_count; i++)
        if (!parse_fault(json_array_get(faults, i), &plan->faults[i], error)) return false;
    return true;
}

void plan_free(Plan *plan) {
    json_decref(plan->source);
    free(plan->faults);
}
