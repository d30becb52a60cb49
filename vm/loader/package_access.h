/* package_access.h: asks the security manager, if there is one, whether code may name a class of another loader. */
#pragma once

#include "vm/core/thread.h"

MUST_CHECK bool package_access_check(Thread *t, const Class *from, Class *target);
