/* boot.h: starts the class library, in the order that it expects of a VM. */
#pragma once

#include "vm/core/thread.h"

/* Connects the VM's layers. Nothing else may run before it. */
void boot_connect_layers(void);
/* These run in turn on the first thread, once the heap exists, and give false after printing why. */
MUST_CHECK bool boot_modules(Thread *t);
MUST_CHECK bool boot_application(Thread *t);
