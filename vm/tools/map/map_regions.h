/* map_regions.h: the heap's spaces, class metadata, the string pool and direct memory, on the memory map. */
#pragma once

#include "vm/core/types.h"

#include <stdio.h>

/* Writes their keys, and the objects. */
void map_regions_put(FILE *out);
/* Writes the keys that say where an object is, each followed by a comma. */
void map_regions_put_place(FILE *out, const Object *object);
