/* perf_data.h: the file of counters by which jps finds the VM and jstat watches it. */
#pragma once

/* Starts a thread that makes the file a moment later, so that a short run never pays for it, and keeps it fresh. */
void perf_data_start(void);
