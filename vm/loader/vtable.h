/* vtable.h: decides which methods a class overrides (JVMS 5.4.5). Interface methods have no place in a vtable. */
#pragma once

#include "vm/core/thread.h"

/* Starts from the copy of the superclass's table. Throws if a final method is overridden. */
MUST_CHECK bool vtable_build(Thread *t, Class *klass);
