/* collector.h: decides which collection to run, and resizes the generations after it, by the rules of HotSpot's Serial
 * collector. Nothing is collected while a thread is in a JNI critical region. */
#pragma once

#include "vm/base/base.h"

/* `cause` is for logs and beans, in HotSpot's words: "System.gc()". */
void collector_run_full(const char *cause, bool clear_soft_references);
/* For an allocation that found no room. `eden_bytes` is its size, or SIZE_MAX if it will not go into eden. */
void collector_make_room(size_t eden_bytes);
/* Whether the last full collection left so little room that objects may start in "from" or in old. */
bool collector_heap_is_tight(void);
/* Under -XX:SpillwayStressGC=N, every Nth call collects. */
void collector_stress(void);
/* Nanoseconds since the last full collection, or since the VM started. */
int64_t collector_time_since_full(void);
