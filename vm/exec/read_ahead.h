/* read_ahead.h: the forks of one VM mostly need the same classes and methods. So after each one the parent drafts,
 * translates and interns what it noted. No program can tell, except by the real time that it takes. */
#pragma once

#include "vm/core/thread.h"

void read_ahead_before_fork(void);
void read_ahead_in_child(void);
/* Once the child has ended, and before the parent runs any Java. */
void read_ahead_after_child(Thread *t);
