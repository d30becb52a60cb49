/* probe.h: learns what a JVM is by running a small program on it. */
#pragma once

#include "reports/pool.h"

#include <stdbool.h>

#define PROBE_JAR "spillway-probe.jar"

typedef struct {
    const char *problem; /* why the program did not run; if set, the rest is empty */
    const char *name, *version, *home;
    int java;
    bool jvmti;
    TextList arguments; /* the flags that the JVM received, a wrapper's own included */
} Probe;

/* The answer for a real launcher is cached until it or its JVM library changes. A script is run every time. */
Probe probe_run(Pool *pool, TextList command);
