/* system_properties.h: the system properties that the VM supplies. */
#pragma once

#include "vm/core/thread.h"

/* Adds them to options.properties, once the command line has been read and before agents look. */
void system_properties_init(void);
/* Into a java.util.Properties. */
MUST_CHECK bool system_properties_put(Thread *t, Handle properties, const char *key, const char *value);
