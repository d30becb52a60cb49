/* map_recorder.h: records a program's memory as it runs, one line of JSON for each step; docs/learn.md has the format.
 * A step is a line of the program, either side of a collection, or a refusal. The passes of a loop are thinned out. */
#pragma once

#include <stdbool.h>

/* Before any Java code runs. With `bytecodes`, every bytecode of the program is a step. */
void map_recorder_start(const char *path, bool bytecodes);
