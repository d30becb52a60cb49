/* emit_counts.h: the instructions that count coverage. In a method that is not counted, they emit nothing. */
#pragma once

#include "vm/exec/flow.h"

void emit_count(Emitter *e, const SpillwayCounter *counter); /* which may be NULL */
void emit_line_count(Emitter *e);                            /* if a line starts at the current bytecode */
/* For the current bytecode's going to `target`; NULL if that is not counted. */
const SpillwayCounter *counter_of_outcome(const Emitter *e, uint32_t target);
/* Counts that outcome and goes there. Returns how far this starts from instruction number `from`. */
int32_t emit_counted_jump(Flow *flow, size_t from, uint32_t target);
