/* bytecode.h: as much of the instruction set as it takes to follow jumps. The code must be well formed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    OPCODE_NOP = 0x00,
    OPCODE_RETURN = 0xb1,
    OPCODE_INVOKESPECIAL = 0xb7,
    OPCODE_INVOKESTATIC = 0xb8,
    OPCODE_ATHROW = 0xbf
};

int bytecode_length(const uint8_t *code, int at);
bool bytecode_stores_reference(uint8_t opcode);
bool bytecode_is_call(uint8_t opcode);

/* A jump or switch has one way for each place where it may go on; any other instruction has none. */
int bytecode_way_count(const uint8_t *code, int at);
int bytecode_way(const uint8_t *code, int at, int way);
