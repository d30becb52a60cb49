/* map_code.h: a method's bytecodes and its class's run-time constant pool, on the memory map. */
#pragma once

#include "vm/core/class.h"

#include <stdio.h>

/* Writes two keys, each followed by a comma. */
void map_code_put(FILE *out, const Method *method);
