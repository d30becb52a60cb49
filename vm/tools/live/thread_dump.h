/* thread_dump.h: every thread's stack and locks, and any deadlock, in the format of HotSpot that analysers read. */
#pragma once

#include "vm/base/base.h"

#include <stdio.h>

/* `with_synchronizers` also lists the java.util.concurrent locks that each thread holds. Does not GC. */
void thread_dump_print(FILE *out, bool with_synchronizers);
