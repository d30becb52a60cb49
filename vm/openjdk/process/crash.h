/* crash.h: a short report on standard error when the VM or a native library faults. The process then dies of the same
 * signal. */
#pragma once

void crash_watch(void);
