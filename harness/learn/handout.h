/* handout.h: writes a lesson's exercise for a student: the broken program, and a case that checks its repair. */
#pragma once

#include "harness/cases/lesson.h"
#include "harness/support/status.h"

/* It replaces no file, and leaves the solution out. */
Status handout_write(Pool *pool, const Exercise *exercise, const char *folder);
