/* coverage_options.h: the options by which commands that run jobs ask for coverage. */
#pragma once

#include "harness/commands/command.h"
#include "harness/run/job.h"

#define FAIL_UNDER_OPTION \
    { "fail-under", "PERCENT", "fail if coverage is lower: `80` for lines, or `lines=80,faults=50`", 0 }

#define COVERAGE_OPTIONS                                                                                               \
    {"coverage", NULL, "count lines, branches, methods and faults (built-in VM)", 0},                                  \
        {"source-path", "PATH", "the source folders of the classes on the class path, for --coverage; repeatable", 0}, \
        FAIL_UNDER_OPTION

/* These give false after reporting a bad value. */
bool coverage_options_read_floor(const Arguments *arguments, CoverageFloor *floor);
bool coverage_options_read(const Arguments *arguments, RunOptions *run);
