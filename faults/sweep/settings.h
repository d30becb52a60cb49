/* settings.h: the `sweep` part of the plan. It never changes once it is read. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "faults/region.h"

typedef struct {
    bool regions[REGION_COUNT];
    bool always;        /* a fault lasts to the end of the workload's method */
    bool every_call;    /* also try overflows that could not really happen */
    bool jdk_internals; /* also try requests made by the JDK's initialisers and linkage */
    json_t *include, *exclude;
    double budget; /* seconds; 0 for no limit */
    int timeout;   /* seconds for one run of the workload; 0 for no limit */
    json_int_t seed;
    int shard, shards, lane, lanes; /* which of the points are this JVM's; each index is from 0 */
    const char *progress;           /* a file of SweepProgress, or NULL */
    json_int_t request;             /* try only this one; 0 to sweep */
    json_t *point;                  /* its `point` event, to try it with no fork under a debugger; or NULL */
    json_t *confirm;                /* a finding event to reproduce by real exhaustion instead, or NULL */
} Settings;

extern Settings settings;

bool settings_parse(json_t *sweep, json_error_t *error);
