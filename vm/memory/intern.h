/* intern.h: the pool of interned strings. Its entries are weak. */
#pragma once

#include "vm/core/thread.h"

#include <stdio.h>

Object *intern_string(Thread *t, Handle string);
Object *intern_utf8(Thread *t, const char *modified_utf8, size_t length);

bool intern_holds(const Object *string); /* this very object */
size_t intern_count(void);

/* For the collector: `update` sets a root to its object's new address, or to NULL if the object is dead. */
void intern_sweep(RootVisitor update, bool young_only);
void intern_print_statistics(FILE *out);
