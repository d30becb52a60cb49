/* watchdog.h: notices that the program has stalled, and says what its threads are doing. */
#pragma once

#include "vm/base/base.h"

/* Calls `stalled`, which must not touch the VM, once the work or the clock has advanced by so much. */
void watchdog_set(int64_t work, int64_t nanos, void (*stalled)(const char *description));

/* The scheduler's: at the end of a turn, and when no thread is ready. */
void watchdog_check(void);
void watchdog_check_idle(bool for_ever);
