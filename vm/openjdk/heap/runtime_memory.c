/* runtime_memory.c: what Runtime and String ask of the heap. */
#include "vm/core/flags.h"
#include "vm/memory/collector.h"
#include "vm/memory/heap.h"
#include "vm/memory/intern.h"
#include "vm/threads/clock.h"

EXPORT void JVM_GC(void) {
    if (!FLAG(DisableExplicitGC)) collector_run_full("System.gc()", false);
}

EXPORT jlong JVM_MaxMemory(void) { return (jlong)heap_max_bytes(); }
EXPORT jlong JVM_TotalMemory(void) { return (jlong)heap_committed_bytes(); }
EXPORT jlong JVM_FreeMemory(void) { return (jlong)(heap_committed_bytes() - heap_used_bytes()); }
EXPORT jlong JVM_MaxObjectInspectionAge(void) { return collector_time_since_full() / NANOS_PER_MILLI; }

EXPORT Handle JVM_InternString(Thread *t, Handle string) {
    return string ? handle_new(t, intern_string(t, string)) : NULL;
}
