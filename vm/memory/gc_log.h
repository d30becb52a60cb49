/* gc_log.h: the collector's log, in the format of HotSpot's Serial collector, which log viewers read. */
#pragma once

#include "vm/memory/pools.h"
#include "vm/memory/young_collection.h"

#include <stdio.h>

void gc_log_start_up(void);
void gc_log_exit(void);
/* A line for each generation and space. */
void gc_log_describe_heap(FILE *out);

/* These follow pools_begin_collection and pools_end_collection. */
void gc_log_begin(CollectorId collector);
void gc_log_end(CollectorId collector);
/* Ends the phase before, if any, and starts this one unless it is NULL. */
void gc_log_phase(const char *name);
void gc_log_ages(const YoungOutcome *outcome, size_t target_bytes, uint32_t threshold);
