/* node_weigh.h: holds a YAML file to its limits before any tree is built, so that refusing it takes little memory.
 * A value counts each time that an alias repeats it, so the limits bound every later walk of the tree too. */
#pragma once

#include "harness/cases/diag.h"

/* False after reporting a limit. It says nothing of bad YAML, and weighs only what comes before. */
bool node_weigh(Diag *diag);
