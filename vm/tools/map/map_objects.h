/* map_objects.h: the objects on the memory map. One gets a number when a variable of the program is first seen to hold
 * it, and keeps that as it moves, until it is collected or newer ones crowd it out. */
#pragma once

#include "vm/core/types.h"

#include <stdio.h>

/* Writes a JSON object for a variable or an operand, and counts the object in it as named. `name` may be NULL. */
void map_objects_put_value(FILE *out, const char *name, char type, Value value);

/* Writes `"objects":[...]`, after all the values of a step. */
void map_objects_put(FILE *out);
