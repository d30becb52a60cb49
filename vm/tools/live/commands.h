/* commands.h: the diagnostic commands that tools send. Each writes its answer, or why it failed, to `out`. */
#pragma once

#include "vm/core/hooks.h"

#include <stdio.h>

/* A line of jcmd's. */
bool commands_run(Thread *t, FILE *out, const char *line);
const CommandHelp *commands_help(size_t index); /* NULL after the last */

/* Unless `all`, these collect first. `path` and `gzip_level` may be empty; a histogram with no path goes to `out`. */
bool commands_histogram(FILE *out, bool all, const char *path);
bool commands_dump_heap(FILE *out, const char *path, bool all, const char *gzip_level);

bool commands_agent_properties(Thread *t, FILE *out);
bool commands_load_module(Thread *t, FILE *out, const char *name);
