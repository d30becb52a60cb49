/* ledger.h: the memory that the processes of one sweeping JVM share. Only one of them runs at a time:
 *
 *   root       has loaded nothing of the workload's, and forks each of the next three
 *   survey     runs the workload with no fault, and lists its points
 *   walker     runs it again, and at each chosen point forks a trial
 *   rerun      runs it again as the trial of one point at which a walker could not fork
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "faults/region.h"
#include "faults/sweep/protocol.h"

enum { MOST_POINTS = 1 << 24, MOST_WORKLOADS = 1 << 16 };
enum { DETAIL_BYTES = 512, PLACE_BYTES = 64 * 1024, CLASS_NAMES_BYTES = 256 * 1024 };

typedef enum { POINT_WAITING, POINT_CHOSEN, POINT_NEEDS_RERUN, POINT_TRIED, POINT_MISSED } PointState;
typedef enum { FIRST_OF_SITE, FIRST_OF_CONTEXT, REPEAT } Novelty;

typedef struct {
    int64_t request; /* its number among all that the program's threads make of the swept regions, from 1 */
    uint32_t site, context;
    uint32_t occurrence; /* among the requests of its context, from 1 */
    int32_t depth;       /* in frames */
    uint8_t region, novelty, state;
    bool in_jdk : 1, impossible : 1;
    /* Its number cannot be relied on: the workload depends on the outside world, or for a debugger's sake the VM makes
     * calls that it otherwise leaves out. */
    bool by_context : 1;
} Point;

/* What the built-in checks count. A trial is judged against the counts of the run with no fault. */
typedef struct {
    int64_t locks, deaths, aborted_tests, direct_bytes, native_bytes, descriptors, descriptors_and_jars;
    int64_t work, nanos;
} Baseline;

/* What a trial leaves for the process that forked it. */
typedef struct {
    bool faulted, finished;
    uint8_t found; /* a bit for each FindingKind */
    char details[FINDING_KIND_COUNT][DETAIL_BYTES];
    char place[PLACE_BYTES]; /* as JSON, from a rerun only */
} Outcome;

typedef struct {
    int64_t point_count;
    int64_t unlisted; /* points past the limit */
    int64_t left_out; /* requests in the JDK's initialisers and linkage */
    int64_t tried, reruns, findings;
    bool survey_passed, hang_seen, broken;
    Outcome outcome;
    size_t class_names_bytes;
    char class_names[CLASS_NAMES_BYTES]; /* for preload.h; each ends with NUL */
    Baseline baselines[MOST_WORKLOADS];
    uint32_t order[MOST_POINTS]; /* this JVM's points, the most wanted first */
    Point points[MOST_POINTS];   /* in the order of the run */
} Ledger;

extern Ledger *ledger;

bool ledger_open(void);
/* Keeps the first detail of each kind. */
void ledger_find(FindingKind kind, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Reports why the sweep cannot go on, and ends this process. Those above it then end too. */
_Noreturn void ledger_give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
