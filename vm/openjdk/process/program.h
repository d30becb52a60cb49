/* program.h: a seeded VM tells the class library which program it runs only after the modules have started. Up to then
 * a boot depends on its flags alone, so one that was forked there and one that was not go on alike. */
#pragma once

#include "vm/core/thread.h"

bool program_is_withheld(void);
/* Whether the class library must not yet see this property's value. */
bool program_withholds(const char *key);
MUST_CHECK bool program_introduce(Thread *t);
