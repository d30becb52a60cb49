/* operand_origins.h: finds which instruction pushed each slot of the operand stack, in verified code. */
#pragma once

#include "vm/classfile/bytecode.h"

enum { ORIGIN_UNKNOWN = -1, TRACKED_LOCALS = 64 };

typedef struct {
    uint64_t written_locals; /* a bit for each of the first TRACKED_LOCALS that some path has stored to */
    uint32_t count;
    int32_t origins[]; /* the bottom slot first */
} OperandOrigins;

/* The state before each instruction, or NULL where it is not known. Like HotSpot's analysis, whose results show in
 * messages, this stops as soon as it reaches `goal`. */
OperandOrigins **operand_origins_find(Arena *arena, const ClassFile *file, const CodeAttribute *code, uint32_t goal);

/* The slots that an instruction pops. Not for those that only rearrange the stack. */
uint32_t operand_slots_popped(const ClassFile *file, const Bytecode *instruction);
