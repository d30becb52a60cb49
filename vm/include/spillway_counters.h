/* spillway_counters.h: the file in which the VM counts what a program runs. With -XX:SpillwayCountersFolder=FOLDER it
 * makes a new one there, for all classes in the folders and jars of -XX:SpillwayCountedPath, loaded or not. The file is
 * mapped and shared, so it holds the counts of forked children and of a VM that was killed.
 * It is a header, the counters, and then texts that each end with NUL. */
#pragma once

#include <stdint.h>

#define SPILLWAY_COUNTERS_SUFFIX ".counters"

typedef struct {
    uint32_t counter_count, text_bytes;
} SpillwayCountersHeader;

typedef enum {
    SPILLWAY_COUNT_METHOD,
    SPILLWAY_COUNT_BRANCH,
    SPILLWAY_COUNT_LINE,
    SPILLWAY_COUNT_ALLOCATION, /* errors that a region raised there */
    SPILLWAY_COUNT_CALL,       /* the same, in the call or in code below it that is not counted */
    SPILLWAY_COUNT_HANDLER,
    SPILLWAY_COUNT_FAULTED_HANDLER, /* runs for such an error, or for an exception that it caused */
    SPILLWAY_COUNT_KINDS
} SpillwayCounterKind;

typedef struct {
    int64_t count;
    uint32_t source, method; /* offsets among the texts: "pkg/Cache.java", "pkg.Cache.put(I)V" */
    uint16_t kind, line;
    uint16_t site, outcome; /* numbered from 0 among those of one kind on one line, and of one branch */
    uint16_t bci, target;   /* where it is, and where a branch goes */
} SpillwayCounter;
