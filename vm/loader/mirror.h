/* mirror.h: the java.lang.Class object of a class. */
#pragma once

#include "vm/core/thread.h"

/* Before java.lang.Class is loaded this only makes the slot, and mirror_create_postponed does the rest. */
MUST_CHECK bool mirror_create(Thread *t, Class *klass);
MUST_CHECK bool mirror_create_postponed(Thread *t);
/* For a class whose definition failed. */
void mirror_abandon(Class *klass);
