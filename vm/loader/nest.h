/* nest.h: finds and validates the host of a class's nest (JVMS 5.4.4). */
#pragma once

#include "vm/core/thread.h"

/* Never NULL unless a VirtualMachineError is pending: a class with a bad NestHost is its own host. */
Class *nest_host_of(Thread *t, Class *klass);
/* Why either class is not in the nest that it claims, as the end of a message, for the caller to free. NULL if both
 * are. Their hosts are already known. May GC. */
char *nest_describe_errors(Thread *t, Class *a, Class *b);
