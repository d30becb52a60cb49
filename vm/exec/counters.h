/* counters.h: counts the lines, branches, methods and faults of chosen classes; see spillway_counters.h. */
#pragma once

#include "vm/core/thread.h"
#include "vm/include/spillway_counters.h"

typedef struct {
    SpillwayCounter *first, *end;
} MethodCounters;

/* Instructions name a counter by its index here. NULL unless the flags ask for counting. */
SHARED SpillwayCounter *counters;

/* Before any class is loaded. False after printing why. */
MUST_CHECK bool counters_open(void);
/* While paused, this process and its forks count in a copy that nobody reads. False if there is no memory for it. */
MUST_CHECK bool counters_pause(bool paused);
MethodCounters counters_of(const Method *method); /* empty unless it is counted */
/* `target` is 0 except for a branch. NULL if there is none. */
SpillwayCounter *counters_find(MethodCounters method, SpillwayCounterKind kind, uint32_t bci, uint32_t target);

/* t->exception has reached a Java frame. */
void counters_note_throw(Thread *t);
/* t->frame is about to handle t->exception. */
void counters_note_catch(const Thread *t, uint32_t handler_bci);
