/* intern.h: the pool of interned strings. Its entries are weak. */
#pragma once

#include "vm/core/thread.h"

Object *intern_string(Thread *t, Handle string);
Object *intern_utf8(Thread *t, const char *modified_utf8, size_t length);
