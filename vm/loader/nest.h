/* nest.h: finds and validates the host of a class's nest (JVMS 5.4.4). See also access_nest_host. */
#pragma once

#include "vm/core/thread.h"

/* Why either class is not in the nest that it claims, as the end of a message, for the caller to free. NULL if both
 * are. Their hosts are already known. May GC. */
char *nest_describe_errors(Thread *t, Class *a, Class *b);
