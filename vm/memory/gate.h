/* gate.h: what the gates of all regions share. A gate asks gate_admits, then looks for room; if either says no, it
 * leaves by gate_refuse. */
#pragma once

#include "vm/core/hooks.h"

SHARED bool gate_watched[SPILLWAY_REGION_COUNT];

/* Whether requests to a region are announced. This also closes or opens the region's fast path. */
void gate_watch(Region region, bool watch);

bool gate_ask_agent(Thread *t, Region region, size_t bytes); /* may GC */
static inline bool gate_admits(Thread *t, Region region, size_t bytes) {
    return likely(!gate_watched[region]) || t->bookkeeping || gate_ask_agent(t, region, bytes);
}

/* Tells listeners that the region said no. The caller then throws. May GC. */
void gate_refuse(Thread *t, Region region, size_t bytes, bool injected);

/* Sets t->stack_limit from the stack's size, the reserve and whether the stack is watched. */
static inline void gate_reset_stack_limit(Thread *t) {
    t->stack_limit = gate_watched[SPILLWAY_REGION_STACK] ? NULL : t->stack_end;
}

/* The bytes in use and the limit, which is -1 if there is none; for the stack, those of `t`. False for the one of
 * metaspace and PermGen that the memory model lacks. Never collects. */
bool gate_usage(const Thread *t, Region region, int64_t *used, int64_t *limit);
/* The class library keeps the count of direct memory. This reads it, and is NULL until there is one. */
SHARED int64_t (*gate_direct_bytes)(void);
