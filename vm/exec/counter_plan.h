/* counter_plan.h: decides what is counted in a class file. */
#pragma once

#include "vm/base/map.h"
#include "vm/base/vec.h"
#include "vm/classfile/classfile.h"
#include "vm/include/spillway_counters.h"

/* Zeroed, it is empty. */
typedef struct {
    VEC(SpillwayCounter) counters;
    VEC(char) texts;
    Map sites; /* how many there are so far, by source, line and kind */
} CounterPlan;

/* Adds the counters of a well-formed class, each method's in order of bytecode. `first_of_method` receives where each
 * method's begin, and then where they end. Methods that the compiler made up, or that have no lines, get none. */
void counter_plan_add_class(CounterPlan *plan, const ClassFile *file, uint32_t *first_of_method);
void counter_plan_free(CounterPlan *plan);
