/* member_name.h: fills in java.lang.invoke.MemberName. */
#pragma once

#include "vm/core/thread.h"

/* Makes it stand for exactly this method, as a StackWalker's frames need. May GC. */
MUST_CHECK bool member_name_set_method(Thread *t, Handle member, Method *method);
