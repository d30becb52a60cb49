/* plan.h: what the harness asks of the agent. A plan never changes once it is read. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "faults/region.h"

/* Faults that fall due together begin in this order, because laying one needs room in those after it. */
typedef enum {
    FAULT_EXHAUST_DIRECT,
    FAULT_EXHAUST_CLASSES, /* metaspace or permgen */
    FAULT_EXHAUST_INTERN,
    FAULT_EXHAUST_HEAP,
    FAULT_FAIL,
    FAULT_EXHAUST_STACK,
    FAULT_KIND_COUNT
} FaultKind;

typedef enum { UNTIL_ERROR, UNTIL_RETURN, UNTIL_EXIT, UNTIL_TIMES } Until;

enum { TIMES_ALWAYS = -1 };

/* With neither a method nor a file, the trigger is entry to main. */
typedef struct {
    const char *method; /* pkg.Outer$Inner.name */
    const char *file;
    int line;
    json_int_t call;
} TriggerPlan;

typedef struct {
    FaultKind kind;
    Region region;
    json_int_t leave;
    json_int_t request, times;
    Until until;
    TriggerPlan at;
} FaultPlan;

typedef struct {
    json_t *source; /* owns every string */
    const char *main_class;
    json_t *in; /* method names; NULL for none */
    bool samples;
    bool stop;             /* a debugger, at the first refusal */
    const char *heap_dump; /* the file to write at the case's error, or NULL */
    json_t *sweep;         /* NULL unless the case is a sweep */
    FaultPlan *faults;
    size_t fault_count;
} Plan;

/* Takes over `source`, which may be NULL. On failure says why in `error`. */
bool plan_parse(json_t *source, Plan *plan, json_error_t *error);
void plan_free(Plan *plan);
const char *plan_until_name(Until until);
