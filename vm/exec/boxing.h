/* boxing.h: primitives in their wrapper objects. */
#pragma once

#include "vm/core/thread.h"

Object *box_new(Thread *t, char type, Value value);
/* The primitive type that this object wraps, with *value set; 0 if it is null or no wrapper. */
char box_open(const Object *box, Value *value);
