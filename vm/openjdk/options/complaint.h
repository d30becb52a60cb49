/* complaint.h: the ways in which HotSpot objects to a command line. Each prints a line. */
#pragma once

#include "vm/base/base.h"

/* These two return false. Most refusals go to stderr, and a few to stdout. */
bool complaint_refuse(const char *format, ...) PRINTF_LIKE(1);
bool complaint_refuse_on_stdout(const char *message);
void complaint_warn(const char *message);
/* For options that are each well formed and cannot be obeyed. */
_Noreturn void complaint_fail_to_start(const char *reason);
