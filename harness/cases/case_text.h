/* case_text.h: writes a sweep as a case file. */
#pragma once

#include "harness/cases/case.h"

/* A file with this one case, to be kept in `folder`: paths below that are written relative to it. A limit of 0 is left
 * out. `data` is NULL if some text is not UTF-8, as YAML must be. */
Bytes case_text_of_sweep(Pool *pool, const Case *c, const char *folder);
