/* map_stacks.h: the program's variables on the memory map: frames, static fields and JNI's global handles. */
#pragma once

#include "vm/core/thread.h"

#include <stdio.h>

bool map_stacks_is_program(const Class *klass);
bool map_stacks_run_program(void); /* in any thread */

/* Writes their keys, each followed by a comma. `running` comes first, and is being stepped if `with_operands`. */
void map_stacks_put(FILE *out, const Thread *running, bool with_operands);
