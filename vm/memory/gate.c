#include "vm/memory/gate.h"

#include "vm/core/flags.h"
#include "vm/memory/heap.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/native_memory.h"
#include "vm/memory/spaces.h"

bool gate_watched[SPILLWAY_REGION_COUNT];
int64_t (*gate_direct_bytes)(void);

void gate_watch(Region region, bool watch) {
    gate_watched[region] = watch;
    if (region == SPILLWAY_REGION_HEAP) spaces_close_window();
    if (region == SPILLWAY_REGION_STACK)
        FOR_EACH_THREAD (t) gate_reset_stack_limit(t);
}

bool gate_ask_agent(Thread *t, Region region, size_t bytes) {
    BOOKKEEPING(t);
    return !listeners.request_refused || !listeners.request_refused(t, region, bytes);
}

void gate_refuse(Thread *t, Region region, size_t bytes, bool injected) {
    if (listeners.ran_out) listeners.ran_out(t, region, bytes, injected);
    BOOKKEEPING(t);
    t->was_refused = true;
    if (listeners.refused) listeners.refused(t, region, bytes, injected);
}

static int64_t stack_used(const Thread *t) {
    return t->frame ? (char *)t->frame + t->frame->code->frame_bytes - t->stack_base : 0;
}

bool gate_usage(const Thread *t, Region region, int64_t *used, int64_t *limit) {
    switch (region) {
    case SPILLWAY_REGION_STACK:
        *used = stack_used(t);
        *limit = t->stack_end - t->stack_base;
        return true;
    case SPILLWAY_REGION_HEAP:
        *used = (int64_t)heap_used_bytes();
        *limit = (int64_t)heap_max_bytes();
        return true;
    case SPILLWAY_REGION_DIRECT:
        *used = gate_direct_bytes ? gate_direct_bytes() : 0;
        *limit = (int64_t)(FLAG_GIVEN(MaxDirectMemorySize) ? FLAG(MaxDirectMemorySize) : heap_max_bytes());
        return true;
    case SPILLWAY_REGION_NATIVE:
        *used = (int64_t)native_memory_used();
        *limit = -1;
        return true;
    default:
        *used = (int64_t)metaspace_charged_bytes();
        *limit = metaspace_usage().max;
        return region == metaspace_region();
    }
}
