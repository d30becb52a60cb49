/* protocol.h: the names that the harness and the agent share for a sweep. docs/agent-protocol.md gives each field. */
#pragma once

#include <stdint.h>

#define SWEEP_DRIVER_JAR "spillway-sweep.jar"
#define SWEEP_DRIVER_CLASS "spillway.sweep.Driver"

#define EVENT_FINDING "finding"   /* a check failed after the fault at one point */
#define EVENT_POINT "point"       /* in a replay: how to know the point again where requests are numbered otherwise */
#define EVENT_SWEPT "swept"       /* the JVM has tried all that it will */
#define EVENT_REJECTED "rejected" /* the class is missing, or is no workload */

/* Those before FINDING_FIRST_NOTE fail a sweep, and the rest do only when asked to. */
typedef enum {
    FINDING_VERIFY,
    FINDING_HANG,
    FINDING_LOCK_HELD,
    FINDING_CRASH,
    FINDING_THREAD_DIED,
    FINDING_LEAK,
    FINDING_CLASS_POISONED,
    FINDING_KIND_COUNT,
    FINDING_FIRST_NOTE = FINDING_THREAD_DIED,
} FindingKind;

#define FINDING_KIND_NAMES "verify", "hang", "lock-held", "crash", "thread-died", "leak", "class-poisoned"

/* The plan's `progress` file holds one of these for each JVM, which keeps it up to date. */
typedef struct {
    int64_t points, tried, findings;
} SweepProgress;
