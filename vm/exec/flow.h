/* flow.h: a method's basic blocks, and what the registers hold on entry to each. A subroutine's blocks are repeated
 * for each chain of jsr instructions that reaches them, so that every instruction has one reference map. */
#pragma once

#include "vm/exec/emitter.h"

typedef struct {
    Kind *kinds; /* the locals and then the stack; NULL until the block is reached */
    uint32_t depth;
    uint32_t first_insn;
    bool passed; /* by the current pass */
} Block;

/* The method's own body, or one call of a subroutine. */
typedef struct {
    Block *blocks;
    uint32_t caller, entry, return_bci;
} Context;

/* A branch offset to fill in: the 32 bits at this byte of the code, counted from an instruction. */
typedef struct {
    size_t position;
    uint32_t from;
    const Block *target;
} Fixup;

typedef struct {
    Emitter *e;
    uint32_t *block_number;     /* by bci: 1 for the first block, and 0 where none starts */
    VEC(uint32_t) block_starts; /* and then the code's length */
    bool *starts_loop;          /* by bci */
    uint32_t block_count;
    VEC(Context) contexts;
    uint32_t context;
    VEC(Fixup) fixups;
    bool stale; /* a block's entry has changed since this pass went by it */
    bool uses_monitors, too_complex;
} Flow;

/* Finds the blocks, and gives registers to the locals. False if there would be too many. */
MUST_CHECK bool flow_open(Flow *flow, Emitter *e);
void flow_close(Flow *flow);

void flow_start_pass(Flow *flow);
/* Loads the emitter with the block's entry state. False if it has not been reached. */
bool flow_enter_block(Flow *flow, uint32_t number);
/* Fills in branch offsets and the catch ranges. */
void flow_finish(Flow *flow);

/* Each of these needs the stack settled. */
void flow_fall_into(Flow *flow, uint32_t bci);
void flow_branch(Flow *flow, const Insn *from, int32_t *offset, uint32_t bci);
void flow_reach_handlers(Flow *flow);

void flow_call_subroutine(Flow *flow, uint32_t entry, uint32_t return_bci);
void flow_return_from_subroutine(Flow *flow, uint32_t local);
